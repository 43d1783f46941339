package charset_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/monorail/monorail/editor/internal/charset"
)

func TestANameIsReadRightlyInEveryEncodingHoweverLateItComes(t *testing.T) {
	for name, source := range map[string]encoding.Encoding{
		"UTF-8":                unicode.UTF8,
		"UTF-8 with a mark":    unicode.UTF8BOM,
		"UTF-16LE":             unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16LE with a mark": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":             unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-16BE with a mark": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"Windows-1252":         charmap.Windows1252,
	} {
		for _, rowsBefore := range []int{0, 10_000} {
			want := strings.Repeat("1,2,3\n", rowsBefore) + "1,2,3,Café – Süd"
			file, err := source.NewEncoder().String(want)
			if err != nil {
				t.Fatal(err)
			}

			text, isGuess := charset.ToUTF8([]byte(file))
			if string(text) != want || isGuess != (name == "Windows-1252") {
				t.Errorf("%s after %d rows: it ends in %q, and isGuess is %v", name, rowsBefore, text[max(len(text)-20, 0):], isGuess)
			}
		}
	}
}

// Package charset is the one place where the bytes of a file or a command become text.
package charset

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// ToUTF8 reads UTF-8 or UTF-16, with or without a byte-order mark. It reads anything else as Windows-1252 and sets
// isGuess, so that the caller can warn or refuse. Text that is UTF-8 already is not copied.
//
// The encoding is chosen by rule, because statistical detectors such as chardet misread short UTF-8 text.
func ToUTF8(data []byte) (text []byte, isGuess bool) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))

	// UTF-16 with no mark is known by the zero half of its first character, which is ASCII in every format.
	var source encoding.Encoding
	switch {
	case bytes.HasPrefix(data, []byte("\xFE\xFF")), len(data) > 1 && data[0] == 0 && data[1] != 0:
		source = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xFF\xFE")), len(data) > 1 && data[0] != 0 && data[1] == 0:
		source = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case utf8.Valid(data):
		return data, false
	default:
		source, isGuess = charmap.Windows1252, true
	}

	text, _ = source.NewDecoder().Bytes(data) // These decoders never fail.
	return text, isGuess
}

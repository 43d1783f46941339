// Package text writes numbers, lengths and counts for people, and has what the readers and writers of text formats share.
package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/internal/schema"
)

// Line is a line's number, from 1.
type Line int

// String gives such as "line 3".
func (l Line) String() string {
	return fmt.Sprintf("line %d", int(l))
}

// Errorf returns a refusal that names the line. It stays one line, whatever it quotes from the file.
func (l Line) Errorf(format string, args ...any) error {
	return fault.Invalid.At(l.String(), "%s", strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", " "))
}

// Number reads a finite number with a decimal point.
func (l Line) Number(written string) (float64, error) {
	written = strings.TrimSpace(written)
	number, err := strconv.ParseFloat(written, 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) || strings.ContainsAny(written, "xX_") {
		return 0, l.Errorf("needs a number, not %.40q", written)
	}
	return number, nil
}

// Decimal writes a number with at most so many decimals, and no exponent or negative zero.
func Decimal(number float64, decimals int) string {
	written := strconv.FormatFloat(number, 'f', decimals, 64)
	written = strings.TrimSuffix(strings.TrimRight(written, "0"), ".")
	if written == "-0" {
		return "0"
	}
	return written
}

// Counted gives such as "1 track" or "2 tracks".
func Counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// Length writes centimetres for people.
func Length(centimetres float64) string {
	if math.Abs(centimetres) < 100 {
		return Decimal(centimetres, 1) + " cm"
	}
	return Decimal(centimetres/100, 1) + " m"
}

// List spells out the first few names, and counts the rest.
func List(names []string) string {
	const most = 6
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, schema.Printable(name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-most)
	}
	return strings.Join(shown, ", ")
}

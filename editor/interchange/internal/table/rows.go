package table

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/monorail/monorail/editor/text"
)

// row is a line that is not empty, with its cells trimmed and none empty at the end.
type row struct {
	line  text.Line
	cells []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) numbers() (count int) {
	for _, cell := range r.cells {
		if isNumber(cell) {
			count++
		}
	}
	return count
}

const (
	// lookahead is how many rows decide on the separator, and may come before the header.
	lookahead   = 200
	longestLine = 64 << 10
)

// separators are in the order in which they are trusted. A space stands for any run of them.
var separators = []rune{'\t', ';', '|', ',', ' '}

// rowsOf yields a file's rows. It ends after an error.
func rowsOf(file string, separator rune) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		reader := csv.NewReader(strings.NewReader(file))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
		reader.TrimLeadingSpace = separator != '\t'
		for {
			cells, err := reader.Read()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(row{}, text.Line(1).Errorf("%v", err))
				}
				return
			}

			line, _ := reader.FieldPos(0)
			for i, cell := range cells {
				cells[i] = strings.TrimSpace(cell)
			}
			for len(cells) > 0 && cells[len(cells)-1] == "" {
				cells = cells[:len(cells)-1]
			}
			if len(cells) > 0 && !yield(row{text.Line(line), cells}, nil) {
				return
			}
		}
	}
}

func firstRows(file string, separator rune) (rows []row) {
	for r, err := range rowsOf(file[:min(len(file), 16*longestLine)], separator) {
		if err != nil || len(rows) == lookahead {
			break
		}
		rows = append(rows, r)
	}
	return rows
}

// separatorOf picks the one that gives a header, and failing that the most rows of numbers with the least left over.
func separatorOf(file string) (best rune) {
	var bestScore []int
	for _, separator := range separators {
		rows := firstRows(file, separator)
		score := make([]int, 3)
		for _, r := range rows {
			if _, isHeader, _ := readHeader(r); isHeader {
				score[0] = 1
			}
			if count := r.numbers(); count >= 2 {
				score[1]++
				score[2] -= len(r.cells) - count
			}
		}
		if slices.Compare(score, bestScore) > 0 {
			best, bestScore = separator, score
		}
	}
	return best
}

// checkLines refuses a line too long to be a row, before it is cut into millions of cells.
func checkLines(file string) error {
	var number text.Line
	for line := range strings.Lines(file) {
		if number++; len(line) > longestLine {
			return number.Errorf("is over %d KiB long, so this is no table, nor any other format that can be imported", longestLine>>10)
		}
	}
	return nil
}

package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/monorail/monorail/editor/export"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange/internal/sketch"
	"github.com/monorail/monorail/editor/internal/spreadsheet"
	"github.com/monorail/monorail/editor/text"
)

// sheet is a table whose columns are known.
type sheet struct {
	columns
	separator rune
	// first is the line of the first row of data.
	first text.Line
	// secondHeader is the line on which the header first comes again, if it does.
	secondHeader text.Line
}

// record is a row of data. What it has no column for is 0 or empty.
type record struct {
	line           text.Line
	numbers        [upZ + 1]float64
	station, track string
	// stops is the cell of a column that says yes or no.
	stops string
}

// openSheet finds the separator, the header and the first row of data.
func openSheet(file string, s *sketch.Sketch) (*sheet, error) {
	if err := checkLines(file); err != nil {
		return nil, err
	}
	t := &sheet{separator: separatorOf(file)}
	rows := firstRows(file, t.separator)

	for i, r := range rows {
		columns, isHeader, err := readHeader(r)
		if !isHeader {
			continue
		}
		t.columns, t.first = columns, r.line+1
		if err == nil && i+1 < len(rows) && isUnitRow(rows[i+1], &columns) {
			t.first, err = rows[i+1].line+1, t.readUnits(rows[i+1])
		}
		t.chooseNames(rows[i+1:])
		noteTitle(rows[:i], s)
		if unused := t.unused(); len(unused) > 0 {
			s.Notef("Left out %s: %s.", text.Counted(len(unused), "column"), text.List(unused))
		}
		return t, err
	}
	return t, t.guess(rows, s)
}

func isUnitRow(r row, c *columns) bool {
	trial := *c
	trial.units = ""
	return r.numbers() == 0 && trial.readUnits(r) == nil && r.cell(c.of[x]) != ""
}

func (t *sheet) guess(rows []row, s *sketch.Sketch) error {
	rows = slices.DeleteFunc(rows, isComment)
	start := slices.IndexFunc(rows, func(r row) bool { return r.numbers() >= 2 })
	if start < 0 {
		const formats = "a layout, a zip of one, Unreal T3D, a Godot or Unity scene, a NoLimits 2 export, CSV of x, y, z, or GeoJSON"
		return fault.Invalid.Errorf("this is none of the formats that can be imported: %s", formats)
	}
	// A header in words that are not known may have its columns in any order.
	if above := rows[max(start-1, 0)]; start > 0 && len(above.cells) >= len(rows[start].cells) && t.separator != ' ' {
		return above.line.Errorf("needs columns named x and y, or longitude and latitude, and has %s", text.List(above.cells))
	}

	columns, guess, err := guessColumns(rows[start:], t.separator)
	t.columns, t.first = columns, rows[start].line
	noteTitle(rows[:start], s)
	s.Notef("There is no header, so the numbers were taken for %s.", guess)
	return err
}

func noteTitle(rows []row, s *sketch.Sketch) {
	if len(rows) > 0 {
		s.Notef("Passed over %s above the table, from %.40q on.", text.Counted(len(rows), "line"), rows[0].cells[0])
	}
}

func isComment(r row) bool {
	return r.numbers() < 2 && (strings.HasPrefix(r.cells[0], "#") || strings.HasPrefix(r.cells[0], "//"))
}

// each visits the rows of data.
func (t *sheet) each(file string, visit func(row) error) error {
	for r, err := range rowsOf(file, t.separator) {
		switch {
		case err != nil || r.line < t.first:
		case slices.Equal(r.cells, t.header.cells):
			t.secondHeader = cmp.Or(t.secondHeader, r.line)
		case !isComment(r):
			err = visit(r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// records goes through the file twice, since a number on its last line can say how to read one on its first.
func (t *sheet) records(file string) ([]record, error) {
	marks, count, width := newLocale(t.separator), 0, -1
	err := t.each(file, func(r row) error {
		if count++; count > export.MaxSamples {
			return fault.TooLarge.At(r.line.String(), "a table may have at most %d rows", export.MaxSamples)
		}
		if width < 0 {
			width = t.widthOf(r)
		}
		return cmp.Or(t.checkRow(r, width), t.eachNumber(r, func(_ meaning, f form) error {
			marks.learn(f)
			return nil
		}))
	})
	if err != nil {
		return nil, err
	}

	records := make([]record, 0, count)
	err = t.each(file, func(r row) error {
		name := r.cell(max(t.of[station], t.of[label]))
		records = append(records, record{
			line: r.line, station: spreadsheet.Name(name), track: spreadsheet.Name(r.cell(t.of[track])), stops: r.cell(t.of[stops]),
		})
		return t.eachNumber(r, func(m meaning, f form) (err error) {
			records[len(records)-1].numbers[m], err = marks.valueOf(f, r.line)
			return err
		})
	})
	return records, err
}

// widthOf returns the most cells that a row may have.
func (t *sheet) widthOf(first row) int {
	if len(t.header.cells) > 0 {
		return len(t.header.cells)
	}
	return max(len(first.cells), t.of[station]+1)
}

// checkRow catches what would shift the columns, or swallow the rows after it.
func (t *sheet) checkRow(r row, width int) error {
	if slices.ContainsFunc(r.cells, func(c string) bool {
		return strings.Count(c, "\n") > 1 || strings.Contains(c, "\n") && strings.ContainsRune(c, t.separator)
	}) {
		return r.line.Errorf("a quote is not closed")
	}
	if len(r.cells) > width {
		return r.line.Errorf("has %d cells where %d are expected; a name or a number with %q in it needs quotes",
			len(r.cells), width, t.separator)
	}
	if len(t.header.cells) == 0 {
		return t.checkHeaderless(r)
	}
	return nil
}

func (t *sheet) eachNumber(r row, visit func(meaning, form) error) error {
	for m := x; m <= upZ; m++ {
		if !t.has(m) {
			continue
		}
		f, isNumber := formOf(r.cell(t.of[m]))
		if !isNumber {
			column := cmp.Or(t.header.cell(t.of[m]), "column "+text.Decimal(float64(t.of[m]+1), 1))
			return r.line.Errorf("%.40s needs a number, not %.40q", column, r.cell(t.of[m]))
		}
		if err := visit(m, f); err != nil {
			return err
		}
	}
	return nil
}

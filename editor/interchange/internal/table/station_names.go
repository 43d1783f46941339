package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/monorail/monorail/editor/interchange/internal/sketch"
)

var (
	yes = regexp.MustCompile(`(?i)^(true|yes|1)$`)
	no  = regexp.MustCompile(`(?i)^(false|no|0|)$`)
	// noValue is how R, pandas, databases and spreadsheets write an empty cell.
	noValue = regexp.MustCompile(`^(NA|#?N/A|n/a|NULL|null|None|NaN|nan|\\N|[-–—])$`)
)

// chooseNames settles which column names the stations. One that is headed "stop" may only say whether there is one.
func (c *columns) chooseNames(rows []row) {
	isFilled := func(r row) bool { return r.cell(c.of[station]) != "" }
	isName := func(r row) bool {
		cell := r.cell(c.of[station])
		return !yes.MatchString(cell) && !no.MatchString(cell)
	}
	isYes := func(r row) bool { return yes.MatchString(r.cell(c.of[station])) }
	// A lone "1" among empty cells is as likely the first of some numbered stations.
	saysNo := slices.ContainsFunc(rows, func(r row) bool { return isFilled(r) && !isYes(r) })
	saysYesInWords := slices.ContainsFunc(rows, func(r row) bool { return isYes(r) && !isNumber(r.cell(c.of[station])) })
	if (saysNo || saysYesInWords) && !slices.ContainsFunc(rows, isName) {
		c.of[stops], c.of[station] = c.of[station], -1
	}
	c.prefer(station, label)
}

// nameStations leaves a name on each record that is at a station, and on no other.
func (t *sheet) nameStations(records []record, s *sketch.Sketch) error {
	blank := ""
	for i := range records {
		if r := &records[i]; noValue.MatchString(r.station) {
			blank, r.station = cmp.Or(blank, r.station), ""
		}
	}
	if blank != "" {
		s.Notef("Cells such as %q were taken for no station.", blank)
	}
	if t.has(stops) {
		return nameStops(records)
	}

	// To a surveyor, a station is a distance along the line.
	if !slices.ContainsFunc(records, func(r record) bool { return !isNumber(r.station) }) {
		s.Notef("The column of stations has a number in every row, so it was not taken for names.")
		for i := range records {
			records[i].station = ""
		}
	}
	return nil
}

func nameStops(records []record) error {
	count := 0
	for i := range records {
		switch r := &records[i]; {
		case no.MatchString(r.stops):
			r.station = ""
		case !yes.MatchString(r.stops):
			return r.line.Errorf("the column of stops needs yes or no, as in the rows above, not %.40q", r.stops)
		default:
			if i == 0 || records[i-1].station == "" {
				count++
			}
			r.station = cmp.Or(r.station, fmt.Sprintf("Stop %d", count))
		}
	}
	return nil
}

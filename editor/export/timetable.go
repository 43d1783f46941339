package export

import (
	"bytes"
	"encoding/csv"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/review"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/timetable"
)

const (
	centimetresPerMetre = 100
	// kilometreAnHour is in cm/s.
	kilometreAnHour = 100_000.0 / 3600
	// byteOrderMark is how Excel knows that a CSV file is UTF-8.
	byteOrderMark = "\ufeff"
)

// The columns of the timetable.
const (
	columnTrain = iota
	columnRow
	columnFrom
	columnTo
	columnMarker
	columnDepart
	columnArrive
	columnTime
	columnLength
	columnTopSpeed
	columnReachesCruise
	columnWait
	columns
)

type timetableLine [columns]string

var timetableHeader = timetableLine{
	"Train", "Row", "From", "To", "Marker", "Depart (s)", "Arrive (s)", "Time (s)",
	"Length (m)", "Top speed (km/h)", "Reaches cruise", "Wait (s)",
}

// writeTimetable writes each train's legs, the markers that they pass, its round trip and its smallest gap, as CSV.
func writeTimetable(source *layout.Layout) []byte {
	out := bytes.NewBufferString(byteOrderMark)
	writer := csv.NewWriter(out)
	writer.UseCRLF = true

	// A buffer cannot fail to be written.
	_ = writer.Write(timetableHeader[:])
	baked := ride.Bake(source)
	gaps := review.SmallestGaps(source, baked)
	for _, train := range baked.Trains {
		lines := timetableOf(timetable.RunOf(train))
		if gap := gaps[train]; gap != nil {
			lines = append(lines, timetableLine{
				columnRow: "smallest gap", columnTo: asText(baked.Train(gap.Train).Record.Name),
				columnArrive: decimal(gap.Time), columnLength: decimal(gap.Length / centimetresPerMetre),
			})
		}
		for _, line := range lines {
			line[columnTrain] = asText(train.Record.Name)
			_ = writer.Write(line[:])
		}
	}
	writer.Flush()
	return out.Bytes()
}

func timetableOf(run *timetable.Run) []timetableLine {
	var lines []timetableLine
	tripLength := 0.0
	for i, row := range run.Rows() {
		lines = append(lines, legLine(row))
		for _, pass := range row.Passes {
			lines = append(lines, timetableLine{
				columnRow: "marker", columnMarker: asText(pass.Marker.Name),
				columnArrive: decimal(pass.Time), columnTime: decimal(pass.Time - row.Depart),
			})
		}
		if i >= run.Repeat || run.RoundTrip == 0 {
			tripLength += row.Length
		}
	}

	total := timetableLine{columnRow: "round trip", columnLength: decimal(tripLength / centimetresPerMetre)}
	switch {
	case run.RoundTrip > 0:
		total[columnTime] = decimal(run.RoundTrip)
	case len(run.Legs) > 0:
		total[columnRow], total[columnTime] = "whole run", decimal(run.Duration())
	default:
		total = timetableLine{columnRow: "cannot run"}
	}
	return append(lines, total)
}

func legLine(row timetable.Row) timetableLine {
	line := timetableLine{
		columnRow: "leg", columnTo: asText(row.To.Name),
		columnDepart: decimal(row.Depart), columnArrive: decimal(row.Arrive), columnTime: decimal(row.Arrive - row.Depart),
		columnLength: decimal(row.Length / centimetresPerMetre), columnTopSpeed: decimal(row.TopSpeed / kilometreAnHour),
		columnReachesCruise: "no",
	}
	if row.From != nil {
		line[columnFrom] = asText(row.From.Name)
	}
	if row.ReachesCruise {
		line[columnReachesCruise] = "yes"
	}
	if !math.IsInf(row.Wait, 0) {
		line[columnWait] = decimal(row.Wait)
	}
	return line
}

func decimal(value float64) string {
	return strconv.FormatFloat(max(value, 0), 'f', 2, 64)
}

// asText puts an apostrophe before a name that a spreadsheet would take for a formula, a number, a date or a truth value.
func asText(name string) string {
	trimmed := strings.TrimSpace(name)
	if trimmed == "" {
		return name
	}
	startsWithLetter := strings.IndexFunc(name, unicode.IsLetter) == 0
	if startsWithLetter && !readsAsValue.MatchString(trimmed) {
		return name
	}
	return "'" + name
}

const months = `jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|` +
	`nov(ember)?|dec(ember)?`

// readsAsValue matches what starts with a letter and is converted all the same: TRUE, "March 3", "SEPT2".
var readsAsValue = regexp.MustCompile(
	`(?i)^(true|false|(` + months + `)[ ./-]*\d[\d ,./-]*)$`,
)

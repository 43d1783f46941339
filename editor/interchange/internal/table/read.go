package table

import (
	"cmp"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/monorail/monorail/editor/interchange/internal/coords"
	"github.com/monorail/monorail/editor/interchange/internal/sketch"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/editor/text"
)

const (
	// defaultTolerance is in centimetres.
	defaultTolerance = 5
	// So many rows, evenly spaced, are samples whose last may stop one step short of closing a loop.
	minSamples = 20
)

// Read makes a track of a table's rows, or one for each name in its track column.
func Read(file string, s *sketch.Sketch) error {
	s.Format = "CSV table"
	t, err := openSheet(file, s)
	if err != nil {
		return err
	}
	records, err := t.records(file)
	if err != nil {
		return err
	}
	if len(records) < 2 {
		return t.first.Errorf("a line needs at least two rows of numbers, and there is %s", map[int]string{0: "none", 1: "one"}[len(records)])
	}

	runs, err := t.runsOf(records, s)
	if err != nil {
		return err
	}
	if err := t.nameStations(records, s); err != nil {
		return err
	}
	positions, err := t.positionsOf(records, s)
	if err != nil {
		return err
	}

	var sum sketch.Fitted
	tolerance := s.Tolerance(defaultTolerance)
	for _, run := range runs {
		if err := t.addTrack(run, positions[:len(run)], tolerance, &sum, s); err != nil {
			return err
		}
		positions = positions[len(run):]
	}
	s.NoteFit(sum, tolerance)
	return nil
}

// runsOf cuts the records into those of each track, and sorts each in place if the table gives their order.
func (t *sheet) runsOf(records []record, s *sketch.Sketch) (runs [][]record, err error) {
	if t.secondHeader > 0 && !t.has(track) {
		s.Notef("%s: the header comes again, and the line goes on under it. For several tracks, add a column named track.", t.secondHeader)
	}
	for len(records) > 0 {
		length := 1
		for length < len(records) && continues(records[:length], &records[length]) {
			length++
		}
		run := records[:length]
		if length == 1 && !t.has(distance) {
			return nil, run[0].line.Errorf("the track %.40q has only this row here; keep the rows of each track together", run[0].track)
		}
		for i := range run {
			run[i].track = run[0].track
		}
		slices.SortStableFunc(run, func(a, b record) int { return cmp.Compare(a.numbers[sequence], b.numbers[sequence]) })
		runs, records = append(runs, run), records[length:]
	}
	return runs, nil
}

// continues also looks at the distance, since two tracks may have one name. People often name a track only on its first row.
func continues(run []record, next *record) bool {
	isSameName := next.track == "" || norm.NFC.String(next.track) == norm.NFC.String(run[0].track)
	return isSameName && next.numbers[distance] >= run[len(run)-1].numbers[distance]
}

func (t *sheet) positionsOf(records []record, s *sketch.Sketch) ([]spline.Vec3, error) {
	if t.has(longitude, latitude) {
		return t.project(records, s)
	}

	usual := coords.Blender
	if t.has(front) {
		s.Format, usual = "NoLimits 2 export", coords.Godot
	}
	usual.Units = cmp.Or(t.units, usual.Units)
	axes := s.Axes(usual)
	if !t.has(z) && axes.Up == "y" {
		return nil, t.first.Errorf("with Y up, the table needs a column z")
	}

	positions := make([]spline.Vec3, len(records))
	for i, r := range records {
		positions[i] = axes.In(spline.Vec3{X: r.numbers[x], Y: r.numbers[y], Z: r.numbers[z] + r.numbers[height]})
		if !t.has(z) && !t.has(height) {
			positions[i].Z = s.Height()
		}
	}
	if s.Used.Height != nil {
		s.Notef("No column holds a height, so the line is level, %s up.", text.Length(s.Height()))
	}
	if isDegrees(records) && s.Requested.Units == "" {
		s.Notef("The line is under a metre long. If x and y are degrees, name them longitude and latitude.")
	}

	s.ShiftToOrigin([][]spline.Vec3{positions}, nil)
	if i := slices.IndexFunc(positions, func(p spline.Vec3) bool { return !sketch.IsInRange(p) }); i >= 0 {
		return nil, sketch.OutOfRange(records[i].line.String())
	}
	return positions, nil
}

func isDegrees(records []record) bool {
	at := func(r record) spline.Vec3 { return spline.Vec3{X: r.numbers[x], Y: r.numbers[y]} }
	return !slices.ContainsFunc(records, func(r record) bool {
		return !sketch.IsOnEarth(at(r)) || at(r).Sub(at(records[0])).Length() >= 1
	})
}

func (t *sheet) project(records []record, s *sketch.Sketch) ([]spline.Vec3, error) {
	unit := coords.Axes{Units: cmp.Or(s.Requested.Units, t.units, "m")}.Size()
	positions := make([]spline.Vec3, len(records))
	for i, r := range records {
		positions[i] = spline.Vec3{X: r.numbers[longitude], Y: r.numbers[latitude], Z: unit * (r.numbers[z] + r.numbers[height])}
		if !sketch.IsOnEarth(positions[i]) {
			return nil, r.line.Errorf("longitude %v, latitude %v is not on Earth", positions[i].X, positions[i].Y)
		}
	}
	return positions, s.Project([][]spline.Vec3{positions}, nil)
}

func (t *sheet) addTrack(records []record, positions []spline.Vec3, tolerance float64, sum *sketch.Fitted, s *sketch.Sketch) error {
	samples := sketch.Samples{Place: records[0].line.String(), Name: records[0].track, Positions: positions}
	if t.has(upX) && s.Used.Axes != (coords.Axes{}) {
		for _, r := range records {
			samples.Ups = append(samples.Ups, s.Used.Turn(spline.Vec3{X: r.numbers[upX], Y: r.numbers[upY], Z: r.numbers[upZ]}))
		}
	}
	closeLoop(&samples, s)

	curve, places, err := s.AddSamples(samples, tolerance, sum)
	if err != nil {
		return err
	}
	// A name on several rows in a run is one station, as is the name on a loop's first row and on its repeat.
	for from := 0; from < len(records); {
		name, to := records[from].station, from+1
		for to < len(records) && records[to].station == name {
			to++
		}
		middle := (from + to - 1) / 2
		if name != "" && (middle < len(places) || name != records[0].station) {
			at := &places[middle%len(places)]
			s.Spots = append(s.Spots, sketch.Spot{Place: records[middle].line.String(), Name: name, Curve: curve, At: at})
		}
		from = to
	}
	return s.CheckSpots()
}

func closeLoop(samples *sketch.Samples, s *sketch.Sketch) {
	positions := samples.Positions
	last := len(positions) - 1
	if last < 3 {
		return
	}

	gap := positions[0].Sub(positions[last])
	goesOn := gap.Dot(positions[last].Sub(positions[last-1])) > 0 && gap.Dot(positions[1].Sub(positions[0])) > 0
	const sameSpot = 0.1 // cm
	switch usual := sketch.MedianGap(positions); {
	case gap.Length() <= sameSpot && usual > 0:
		samples.Positions, samples.Ups = positions[:last], samples.Ups[:min(len(samples.Ups), last)]
		s.Notef("%s: the line ends where it starts, so it is a loop.", samples.Place)
	case len(positions) >= minSamples && goesOn && gap.Length() <= 1.5*usual:
		s.Notef("%s: the line ends a step of %s before its start, so it is a loop.", samples.Place, text.Length(gap.Length()))
	default:
		return
	}
	samples.Closed = true
}

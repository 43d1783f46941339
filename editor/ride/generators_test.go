package ride_test

import (
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
)

func oneOf[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func upTo(t *rapid.T, label string, most int) int {
	return rapid.IntRange(0, most).Draw(t, label)
}

// drawSetting draws an ordinary value, or one of the two ends of its range.
func drawSetting(t *rapid.T, label string, least, ordinary, most float64) float64 {
	varied := ordinary * float64(20+upTo(t, label, 180)) / 100
	return oneOf(t, label, varied, varied, varied, ordinary, least, most)
}

func drawSpeed(t *rapid.T, label string, ordinary float64) float64 {
	return drawSetting(t, label, 1, ordinary, 20_000)
}

func drawConfig(t *rapid.T) layout.Config {
	return layout.Config{
		ID:                   "c",
		MaxSpeed:             drawSpeed(t, "cruise", 1500),
		MinApproachSpeed:     drawSpeed(t, "floor", 50),
		AccelDistance:        drawSetting(t, "A", 1, 9000, 1e7),
		StartSlowingDistance: drawSetting(t, "B", 1, 9000, 1e7),
		AccelExponent:        drawSetting(t, "accel exponent", 0.1, 1, 4),
		DecelExponent:        drawSetting(t, "decel exponent", 0.1, 1, 4),
		UseCurves:            oneOf(t, "curves", false, false, true),
		AccelCurve:           drawCurve(t),
		DecelCurve:           drawCurve(t),
		HangOffset:           450,
		Feel:                 drawFeel(t),
	}
}

func drawFeel(t *rapid.T) layout.Feel {
	size := func(label string) float64 { return drawSetting(t, label, 0, 1, 15) }
	rate := func(label string) float64 { return drawSetting(t, label, 0.01, 2, 20) }
	return layout.Feel{
		SwaySize: size("sway"), SwayFrequency: rate("sway rate"),
		LaunchPulse: size("launch"), BrakePulse: -size("brake"),
		SlowNoiseSize: size("slow noise"), SlowNoiseFrequency: rate("slow noise rate"),
		FastNoiseSize: size("fast noise"), FastNoiseFrequency: rate("fast noise rate"),
		ShakeStrength: size("shake"), ShakeFrequency: rate("shake rate"),
		ShakeSpacing: drawSetting(t, "shake spacing", 100, 3000, 1e7),
		ShakeLength:  drawSetting(t, "shake length", 100, 2000, 1e7),
		Stiffness:    drawSetting(t, "stiffness", 10, 60, 1000),
		Damping:      drawSetting(t, "damping", 0.2, 1, 3),
		Seed:         oneOf[uint32](t, "seed", 7, 0, 1<<31, 1<<32-1),
	}
}

// drawCurve draws from few fractions, so that level stretches and dips are common.
func drawCurve(t *rapid.T) [][2]float64 {
	var keys [][2]float64
	for _, alpha := range oneOf(t, "alphas", []float64{0}, []float64{0, 0.3}, []float64{0, 0.1, 0.5, 0.9}) {
		keys = append(keys, [2]float64{alpha, oneOf(t, "fraction", 0, 0.35, 0.7, 1)})
	}
	return append(keys, [2]float64{1, 1})
}

// drawPosition draws from a coarse grid now and then, for coincident points, cusps and vertical rail.
func drawPosition(t *rapid.T) spline.Vec3 {
	if oneOf(t, "on the grid", false, false, true) {
		return spline.Vec3{X: oneOf(t, "x", 0., 20_000), Z: oneOf(t, "z", 0., 5000)}
	}
	// The factors scatter the small numbers that rapid favours.
	x, y := upTo(t, "x", 1000)*7919%40_000, upTo(t, "y", 1000)*6007%40_000
	return spline.Vec3{X: float64(x), Y: float64(y), Z: float64(upTo(t, "z", 2000))}
}

func drawPoint(t *rapid.T, id string) layout.Point {
	point := layout.Point{ID: id, Position: drawPosition(t)}
	point.Type = oneOf(t, "type", layout.PointCurve, layout.PointCurve, layout.PointLinear, layout.PointCustom)
	if point.Type == layout.PointCustom {
		point.Leave = new(drawPosition(t))
	}
	return point
}

func drawStation(t *rapid.T, id string, points []layout.Point) layout.Station {
	station := stationAt(id, 0)
	station.Position = new(drawPosition(t))
	if len(points) > 0 && oneOf(t, "on a point", true, false) {
		station.Point, station.Position = oneOf(t, "point", points...).ID, nil
	}
	station.Offset = oneOf(t, "offset", 0., 0, 700, -1900)
	station.Stop = oneOf(t, "stop", layout.StopTimed, layout.StopTimed, layout.StopLever, layout.StopPass)
	station.Align = oneOf(t, "align", layout.AlignNose, layout.AlignCenter)
	station.LegSpeed = oneOf(t, "leg speed", 0., 0, 600)
	return station
}

func drawZone(t *rapid.T) edit {
	start := float64(upTo(t, "zone start", 1000) * 7919 % 100_000)
	return zoneAt(start, drawSetting(t, "zone length", 0, 8000, 1e9), drawSpeed(t, "zone speed", 400))
}

// drawLayout draws a valid layout with one train, which now and then cannot run.
func drawLayout(t *rapid.T) *layout.Layout {
	source := drawAnyLayout(t)
	for range oneOf(t, "retries", 5, 5, 0) {
		if len(firstLegs(trainOf(source), 1).Legs) > 0 {
			break
		}
		source = drawAnyLayout(t)
	}
	return source
}

func drawAnyLayout(t *rapid.T) *layout.Layout {
	source := shuttle(rail(), stations())
	source.Configs[0] = drawConfig(t)

	track := &source.Tracks[0]
	track.Closed = rapid.Bool().Draw(t, "closed")
	track.Smoothing = oneOf(t, "smoothing",
		spline.SmoothingUniform, spline.SmoothingCentripetal, spline.SmoothingNatural)
	for i := range oneOf(t, "points", 5, 4, 3, 6, 2, 2, 1, 0) {
		track.Points = append(track.Points, drawPoint(t, fmt.Sprint("p", i)))
	}
	for i := range oneOf(t, "stations", 3, 2, 4, 1, 0) {
		source.Stations = append(source.Stations, drawStation(t, fmt.Sprint("s", i), track.Points))
	}
	for range min(upTo(t, "zones", 2), len(track.Points)) {
		drawZone(t)(source)
	}

	train := &source.Trains[0]
	train.Reverse = rapid.Bool().Draw(t, "reverse")
	train.AtEnd = oneOf(t, "at end", layout.AtEndReverse, layout.AtEndReverse, layout.AtEndStay)
	train.Wagons = slices.Repeat([]layout.Wagon{{Length: 1200, Gap: 60}}, oneOf(t, "wagons", 1, 2, 1, 2, 0))
	return source
}

// drawEdited returns the layout after one edit that keeps it valid.
func drawEdited(t *rapid.T, source *layout.Layout) *layout.Layout {
	changed := edited(source)
	track := &changed.Tracks[0]
	i := upTo(t, "point", len(track.Points))

	switch kind := oneOf(t, "edit", "move", "remove", "reverse", "insert", "close", "config", "station", "wagon"); {
	case kind == "reverse":
		slices.Reverse(track.Points)
	case kind == "close":
		track.Closed = !track.Closed
	case kind == "config":
		changed.Configs[0] = drawConfig(t)
	case kind == "wagon":
		changed.Trains[0].Wagons = append(changed.Trains[0].Wagons, layout.Wagon{Length: 3000})
	case kind == "station" && len(changed.Stations) > 0:
		gone := upTo(t, "station", len(changed.Stations)-1)
		changed.Stations = slices.Delete(changed.Stations, gone, gone+1)
	case kind == "move" && i < len(track.Points):
		track.Points[i].Position = drawPosition(t)
	case kind == "remove" && i < len(track.Points):
		removePoint(i)(changed)
	default:
		track.Points = slices.Insert(track.Points, i, drawPoint(t, unusedID(track.Points)))
	}
	return changed
}

// removePoint leaves the point's stations where it was, and drops its zones.
func removePoint(i int) edit {
	return func(l *layout.Layout) {
		point := l.Tracks[0].Points[i]
		l.Tracks[0].Points = slices.Delete(l.Tracks[0].Points, i, i+1)
		l.Zones = slices.DeleteFunc(l.Zones, func(z layout.Zone) bool { return z.Point == point.ID })
		for s := range l.Stations {
			if station := &l.Stations[s]; station.Point == point.ID {
				station.Point, station.Position = "", &point.Position
			}
		}
	}
}

func unusedID(points []layout.Point) string {
	id := "n"
	for slices.ContainsFunc(points, func(p layout.Point) bool { return p.ID == id }) {
		id += "n"
	}
	return id
}

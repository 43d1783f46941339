package ride_test

import (
	"math"
	"slices"
	"testing"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/editor/traffic"
)

// run is a train on its first leg, in a layout that is being edited.
type run struct {
	source  *layout.Layout
	line    *ride.Line
	journey ride.Journey
	now     float64
}

func newRun(source *layout.Layout) *run {
	line := ride.Bake(source)
	return &run{source: source, line: line, journey: firstLegs(line.Train("a"), 1)}
}

func (r *run) train() *ride.Train {
	return r.line.Train("a")
}

func (r *run) state() ride.State {
	return r.train().StateAt(r.journey, r.now)
}

func (r *run) headPosition() spline.Vec3 {
	return r.train().Track.Curve.PositionAt(r.state().Head)
}

// cover moves the clock on until the head has come a distance along its leg.
func (r *run) cover(distance float64) *run {
	leg := r.journey.Legs[0]
	early, late := leg.Depart, leg.Arrive
	for range 60 {
		r.now = (early + late) / 2
		if r.train().Track.Curve.Normalize(float64(leg.Direction)*(r.state().Head-leg.From)) < distance {
			early = r.now
		} else {
			late = r.now
		}
	}
	return r
}

// reach moves the clock on until a head that runs forward is at a distance.
func (r *run) reach(head float64) *run {
	return r.cover(head - r.journey.Legs[0].From)
}

func (r *run) edit(edits ...edit) *run {
	before := r.train()
	r.source = edited(r.source, edits...)
	r.line = r.line.Rebake(r.source)
	r.journey = traffic.CarryOver(before, r.train(), r.journey, r.now).Journey
	return r
}

func movePoint(i int, position spline.Vec3) edit {
	return func(l *layout.Layout) { l.Tracks[0].Points[i].Position = position }
}

func insertPoint(i int, position spline.Vec3) edit {
	return func(l *layout.Layout) {
		point := layout.Point{ID: "new", Position: position, Type: layout.PointLinear}
		l.Tracks[0].Points = slices.Insert(l.Tracks[0].Points, i, point)
	}
}

func reverseTrack(l *layout.Layout) {
	slices.Reverse(l.Tracks[0].Points)
}

func TestHeadKeepsItsPlaceAndSpeedAcrossAnEdit(t *testing.T) {
	// The head is at 300 m, a fifth of the way from p1 to p2.
	for name, c := range map[string]struct {
		change    edit
		want      spline.Vec3
		direction ride.Direction
	}{
		"an earlier segment grows":  {movePoint(0, vec(-7000, 0)), vec(30_000, 0), ride.Forward},
		"an earlier point goes":     {removePoint(0), vec(30_000, 0), ride.Forward},
		"its segment moves: same t": {movePoint(2, vec(60_000, 5000)), vec(32_000, 1000), ride.Forward},
		"its segment is split":      {insertPoint(2, vec(35_000, 10_000)), vec(27_500, 2500), ride.Forward},
		"its segment's start goes":  {removePoint(1), vec(30_000, 0), ride.Forward},
		"its segment's end goes":    {removePoint(2), vec(30_000, 0), ride.Forward},
		"the track is reversed":     {reverseTrack, vec(30_000, 0), ride.Backward},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRun(shuttle()).reach(30_000).edit(c.change)
			expectAt(t, "head", r.headPosition(), c.want)
			expectNear(t, "speed", r.state().Speed, 1000, 1e-6)
			expectEqual(t, "direction", r.state().Direction, c.direction)
			expectEqual(t, "stop", r.journey.Legs[0].To, "B")
		})
	}
}

func TestHeadTakesWhatReplacedItsSegmentNotANearerPass(t *testing.T) {
	hairpin := rail(vec(0, 0), vec(30_000, 0), vec(60_000, 0), vec(60_000, 100), vec(0, 100))
	r := newRun(shuttle(hairpin, stations(stationAt("A", 5000), stationAt("B", 55_000)))).reach(20_000)
	r.edit(insertPoint(1, vec(15_000, -15_000)))
	expectAt(t, "head", r.headPosition(), vec(25_000, -5000))
}

func TestHeadFollowsTheClosingSegmentOfALoop(t *testing.T) {
	split := newRun(shuttle(squareLoop)).reach(80_000).edit(insertPoint(0, vec(0, 15_000)))
	expectAt(t, "head after a split", split.headPosition(), vec(0, 20_000))

	reversed := newRun(shuttle(squareLoop)).reach(80_000).edit(reverseTrack)
	expectAt(t, "head after reversal", reversed.headPosition(), vec(0, 20_000))
	expectEqual(t, "direction after reversal", reversed.state().Direction, ride.Backward)
}

func TestLaunchIsEnteredAtTheStartSpeed(t *testing.T) {
	r := newRun(shuttle()).reach(11_250) // at half of cruise speed
	r.edit(func(l *layout.Layout) { l.Configs[0].AccelExponent = 1 })

	expectNear(t, "start speed", r.state().Speed, 500, 1e-6)
	expectNear(t, "speed a quarter of A later", r.cover(1250).state().Speed, 750, 1e-6)
}

func TestSpeedAboveCruiseFallsToItOverB(t *testing.T) {
	r := newRun(shuttle()).reach(30_000).edit(func(l *layout.Layout) { l.Configs[0].MaxSpeed = 200 })

	expectNear(t, "start speed", r.state().Speed, 1000, 1e-6)
	expectNear(t, "speed halfway", r.cover(2500).state().Speed, math.Sqrt((1000*1000+200*200)/2), 1e-6)
	expectNear(t, "speed after B", r.cover(5000).state().Speed, 200, 1e-6)
}

func TestBrakingShrinksToAllowTheStartSpeed(t *testing.T) {
	for _, cruise := range []float64{2000, 1000, 200} {
		r := newRun(shuttle()).reach(30_000)
		r.edit(stations(stationAt("C", 30_400)), func(l *layout.Layout) { l.Configs[0].MaxSpeed = cruise })

		expectNear(t, "start speed", r.state().Speed, 1000, 1e-6)
		expectNear(t, "speed with a quarter left", r.cover(300).state().Speed, 500, 1e-6)
	}
}

func TestZoneJustAheadIsMetByBrakingHarder(t *testing.T) {
	r := newRun(shuttle()).reach(30_000).edit(zoneAt(30_500, 2000, 200))
	expectNear(t, "start speed", r.state().Speed, 1000, 1e-6)
	expectNear(t, "speed at the zone", r.cover(500).state().Speed, 200, 1e-6)
}

func TestTrainGoesOnToTheNextStop(t *testing.T) {
	for name, change := range map[string]edit{
		"its stop is gone":   func(l *layout.Layout) { l.Stations = slices.Delete(l.Stations, 1, 2) },
		"its stop is behind": func(l *layout.Layout) { l.Stations[1].Position.X = 29_000 },
		"its stop is a pass": func(l *layout.Layout) { l.Stations[1].Stop = layout.StopPass },
	} {
		t.Run(name, func(t *testing.T) {
			source := shuttle(stations(stationAt("A", 10_000), stationAt("B", 60_000), stationAt("C", 90_000)))
			r := newRun(source).reach(30_000).edit(change)
			expectEqual(t, "stop", r.journey.Legs[0].To, "C")
			expectNear(t, "speed", r.state().Speed, 1000, 1e-6)
		})
	}
}

func TestTrainWithNothingAheadStopsWhereItIsAndTurnsBack(t *testing.T) {
	r := newRun(shuttle()).reach(30_000).edit(stations(stationAt("A", 10_000)))
	expectNear(t, "head", r.state().Head, 30_000, 0.01)
	expectEqual(t, "speed", r.state().Speed, 0)

	leg, _ := r.train().NextLeg(r.journey, r.now)
	expectEqual(t, "at rest since", r.journey.Stand.Since, r.now)
	expectEqual(t, "stop", leg.To, "A")
}

func TestTrainThatCanNoLongerRunStands(t *testing.T) {
	for _, change := range []edit{rail(), func(l *layout.Layout) { l.Trains[0].Wagons = nil }} {
		r := newRun(shuttle()).reach(30_000).edit(change)
		expectEqual(t, "legs", len(r.journey.Legs), 0)
	}
}

func TestEditJustBeforeArrivalDoesNotSkipTheStop(t *testing.T) {
	curved := func(l *layout.Layout) {
		for i := range l.Tracks[0].Points {
			l.Tracks[0].Points[i].Type = layout.PointCurve
		}
	}
	raisePoint := func(l *layout.Layout) { l.Tracks[0].Points[1].Position.Z++ }
	track := rail(vec(0, 0), vec(20_000, 0), vec(30_000, 9000), vec(50_000, 0), vec(80_000, 7000), vec(99_000, 0))

	// Following the head on a curve is good to a thousandth of a centimetre, either way.
	for x := 52_000.0; x < 95_000; x += 1000 {
		for _, short := range []float64{0.5, 1e-3, 1e-5} {
			r := newRun(shuttle(track, curved, stations(stationAt("A", 10_000), stationAt("B", x))))
			r.cover(r.journey.Legs[0].Length - short).edit(raisePoint)
			expectEqual(t, "where it stands", r.train().Settle(r.journey, r.now+1).Stand.Station, "B")
		}
	}
}

func TestStretchingTheRailUnderAnArrivingTrainDoesNotSkipTheStop(t *testing.T) {
	for name, stops := range map[string][]string{"on its own track": nil, "with a stop list": {"A", "B", "C"}} {
		t.Run(name, func(t *testing.T) {
			source := shuttle(
				rail(vec(0, 0), vec(50_000, 0), vec(51_000, 0), vec(99_000, 0)),
				stations(stationAt("A", 10_000), stationAt("B", 50_000), stationAt("C", 90_000)),
				func(l *layout.Layout) { l.Stations[1].Align, l.Trains[0].Stops = layout.AlignCenter, stops },
			)
			r := newRun(source)
			mark := 50_000 + r.train().Length/2
			r.reach(mark - 100).edit(movePoint(2, vec(52_000, 0)))

			expectEqual(t, "where it stands", r.journey.Stand.Station, "B")
			expectEqual(t, "at rest since", r.journey.Stand.Since, r.now)
			expectNear(t, "head", r.state().Head, mark, 0.01)
			next, _ := r.train().NextLeg(r.journey, r.now)
			expectEqual(t, "next stop", next.To, "C")
		})
	}
}

func TestEditJustAfterDepartureDoesNotEndALap(t *testing.T) {
	r := newRun(shuttle(squareLoop, stations(stationAt("A", 10_000)))).edit()
	expectNear(t, "length", r.journey.Legs[0].Length, 100_000, 0.01)
}

func TestStandingTrainFollowsItsStation(t *testing.T) {
	r := newRun(shuttle())
	arrival := r.journey.Legs[0].Arrive
	r.now = arrival + 3

	r.edit(func(l *layout.Layout) { l.Stations[1].Position.X = 70_000 })
	expectNear(t, "head", r.state().Head, 70_000, 0.01)
	expectEqual(t, "at rest since", r.journey.Stand.Since, arrival)

	r.edit(stations(stationAt("A", 10_000)))
	expectNear(t, "head once the station is gone", r.state().Head, 70_000, 0.01)
	expectEqual(t, "station once it is gone", r.journey.Stand.Station, "")
}

func TestStartStationMovesOnlyATrainThatHasNotLeft(t *testing.T) {
	startAtB := func(l *layout.Layout) { l.Trains[0].StartStation = "B" }

	waiting := newRun(shuttle())
	waiting.now = -1
	expectNear(t, "head of a waiting train", waiting.edit(startAtB).state().Head, 90_000, 0.01)
	expectEqual(t, "its legs", len(waiting.journey.Legs), 0)

	moving := newRun(shuttle()).reach(30_000)
	expectNear(t, "head of a moving train", moving.edit(startAtB).state().Head, 30_000, 0.01)
}

func TestTrainPutOnAnotherTrackStartsThere(t *testing.T) {
	r := newRun(shuttle()).reach(30_000).edit(func(l *layout.Layout) {
		l.Tracks = append(l.Tracks, layout.Track{ID: "other", Points: l.Tracks[0].Points})
		l.Stations[1].Track, l.Trains[0].Track = "other", "other"
	})
	expectEqual(t, "stand", r.journey.Stand, r.train().Start(r.now).Stand)
}

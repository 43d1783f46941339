package ride_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/monorail/monorail/editor/layout"
)

const frameTime = 1.0 / 60

func TestDragElsewhereLeavesTheRideAlone(t *testing.T) {
	exponents := func(accel, decel float64) edit {
		return func(l *layout.Layout) { l.Configs[0].AccelExponent, l.Configs[0].DecelExponent = accel, decel }
	}
	curves := func(accel, decel [][2]float64) edit {
		return func(l *layout.Layout) {
			l.Configs[0].UseCurves, l.Configs[0].AccelCurve, l.Configs[0].DecelCurve = true, accel, decel
		}
	}
	const cruise = 1466 // At this speed, 0.35 · cruise / cruise is not 0.35.
	rising := [][2]float64{{0, 0.2}, {0.3, 0.6}, {1, 1}}
	plateau := [][2]float64{{0, 0}, {0.2, 0.35}, {0.7, 0.35}, {1, 1}}

	for name, tuning := range map[string]edit{
		"constant rates":          exponents(0.5, 0.5),
		"gentle ends":             exponents(2, 2),
		"harsh ends":              exponents(0.1, 0.1),
		"a zone":                  zoneAt(15_000, 1000, 400),
		"a plateau while braking": curves(rising, plateau),
	} {
		t.Run(name, func(t *testing.T) {
			source := shuttle(tuning, stations(stationAt("A", 10_000), stationAt("B", 22_000)))
			source.Configs[0].MaxSpeed, source.Configs[0].MinApproachSpeed = cruise, 100
			r := newRun(source).cover(1500) // An edit would cut short the crawl at the speed floor.
			undisturbed := *r

			for len(r.journey.Legs) > 0 && r.now < 100 {
				r.now += frameTime
				r.edit(movePoint(4, vec(100_000, 1000*r.now)))
				undisturbed.now = r.now
				expectNear(t, "head", r.state().Head, undisturbed.state().Head, 0.1)
			}
			expectEqual(t, "where it stands", r.journey.Stand.Station, "B")
		})
	}
}

func TestDragUnderTheTrainNeverJoltsIt(t *testing.T) {
	r := newRun(shuttle(stations(stationAt("A", 20_000), stationAt("B", 35_000))))
	for len(r.journey.Legs) > 0 && r.now < 100 {
		r.now += frameTime
		position, speed := r.headPosition(), r.state().Speed

		// The point moves by at most 5 cm a frame.
		r.edit(movePoint(1, vec(25_000, 300*math.Sin(r.now))))
		expectNear(t, "the head's step", r.headPosition().Sub(position).Length(), 0, 5)
		if len(r.journey.Legs) > 0 {
			expectNear(t, "speed", r.state().Speed, speed, 1e-3)
		}
	}
	expectEqual(t, "where it stands", r.journey.Stand.Station, "B")
}

func TestAnyEditLeavesASoundJourney(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := newRun(drawLayout(t))
		for range 4 {
			if len(r.journey.Legs) > 0 {
				r.now += (r.journey.Legs[0].Arrive - r.now) * oneOf(t, "share of the leg", 0.3, 0.01, 0.999, 0, 1)
			}
			changed := drawEdited(t, r.source)
			r.edit(func(l *layout.Layout) { *l = *changed })
			expectSoundJourney(t, r)
		}
	})
}

func expectSoundJourney(t rapid.TB, r *run) {
	train, state := r.train(), r.state()
	for _, pose := range train.AppendPoses(nil, state.Head, state.Direction) {
		expectNear(t, "length of forward", pose.Forward.Length(), 1, 1e-9)
		expectNear(t, "yaw", pose.Yaw, 0, 180)
	}

	minAllowed := train.Config.MinApproachSpeed
	for _, zone := range r.source.Zones {
		minAllowed = min(minAllowed, zone.Speed)
	}
	for _, leg := range r.journey.Legs {
		length := 0.0
		for _, phase := range leg.Phases {
			length += phase.Length
			if slowest := min(phase.From, phase.To); slowest < minAllowed {
				t.Fatalf("the phase %+v is under the floor and every zone", phase)
			}
		}
		expectNear(t, "sum of the phases", length, leg.Length, 1e-6)

		curve := train.Track.Curve
		end := curve.PositionAt(leg.From + float64(leg.Direction)*leg.Length)
		expectAt(t, "where it comes to rest", curve.PositionAt(train.StateAt(r.journey, leg.Arrive).Head), end)
	}
}

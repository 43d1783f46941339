package ride_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/monorail/monorail/editor/layout"
)

func TestEachInstantIsWhereTheLegIsAtThatTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, leg := range firstLegs(trainOf(drawLayout(t)), 2).Legs {
			for now := range leg.Instants(leg.Length / 20) {
				covered, _ := leg.Progress(now.Time)
				expectNear(t, "the distance covered", covered, now.Covered, 0.01)
				covered, _ = leg.Progress(leg.TimeAt(now.Covered))
				expectNear(t, "the distance at its time", covered, now.Covered, 0.01)
				expectEqual(t, "a finite rate", math.IsNaN(now.Rate) || math.IsInf(now.Rate, 0), false)
			}
		}
	})
}

func TestTheRateIsTheSlopeOfTheSpeed(t *testing.T) {
	for _, exponent := range []float64{0.5, 1, 2} {
		shaped := func(l *layout.Layout) { l.Configs[0].AccelExponent, l.Configs[0].DecelExponent = exponent, exponent }
		leg := firstLegs(trainOf(shuttle(shaped)), 1).Legs[0]

		const moment = 1e-6
		for now := range leg.Instants(500) {
			// At the end of a phase, the rate is that of one side.
			_, before := leg.Progress(now.Time - moment)
			_, after := leg.Progress(now.Time + moment)
			miss := min(math.Abs((after-now.Speed)/moment-now.Rate), math.Abs((now.Speed-before)/moment-now.Rate))
			expectNear(t, "the rate's error", miss, 0, 0.01)
		}
	}
}

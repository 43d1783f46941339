package check

import (
	"fmt"

	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/internal/solid"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

// wagonContact is the overlap, in cm, under which two wagons merely abut, as they do on a straight with no gap.
const wagonContact = 0.1

func checkCouplings(s *survey, track *ride.Track) {
	for _, run := range s.distinct(track) {
		cars := carsOf(run.Train)
		sweeps := sweepsOf(run, cars, 1, func(i int) [2]layout.Wagon { return [2]layout.Wagon{cars[i-1].Wagon, cars[i].Wagon} })
		step := s.stepOver(lengthOf(sweeps))
		for i := 0; i < len(sweeps) && !s.stopped(); i++ {
			checkCoupling(s, run.Train, cars, sweeps[i], step)
		}
	}
}

// checkCoupling follows a wagon and the one before it in the list.
func checkCoupling(s *survey, train *ride.Train, cars []car, along sweep, step float64) {
	curve, hangOffset := train.Track.Curve, train.Config.HangOffset
	high, low := &cars[along.first-1], &cars[along.first]
	detail := fmt.Sprintf("wagons %d and %d", along.first, along.first+1)

	for middle := range along.places(step) {
		lowStance, highStance := stanceAt(curve, middle, low.Length), stanceAt(curve, middle+high.middle-low.middle, high.Length)
		lowHull, highHull := lowStance.hull(&low.Wagon, hangOffset, upright), highStance.hull(&high.Wagon, hangOffset, upright)

		// Nearly everywhere, the plane of one's end already parts them.
		apart := highHull.center.Sub(lowHull.center).Dot(lowStance.forward)
		if apart > low.Length/2+highHull.solid().Reach(lowStance.forward) {
			continue
		}
		if depth := solid.Depth(lowHull.solid(), highHull.solid()); depth > wagonContact {
			sample := breach{Measure: measure(depth, 0, schema.Length), train: train, detail: detail}
			s.add(topic{rule: WagonClash}, sample.around(curve, middle+(low.Length+low.Gap)/2, step))
		}
	}
}

package ride

import "iter"

// Unattended yields the legs of the train's unattended run: it departs at time 0
// and treats a lever stop as a timed one. Most runs never end, so the caller stops.
func (t *Train) Unattended() iter.Seq[Leg] {
	// A run repeats itself, and a leg depends only on where it starts.
	type origin struct {
		station   string
		direction Direction
	}

	return func(yield func(Leg) bool) {
		planned := map[origin]Leg{}
		journey := t.Start(0)
		for {
			depart, _ := t.Due(journey)
			from := origin{journey.Stand.Station, journey.Stand.Direction}
			leg, known := planned[from]
			if !known {
				var hold Hold
				if leg, hold = t.NextLeg(journey, depart); hold != "" {
					return
				}
				again := leg
				again.cost = 0
				planned[from] = again
			}

			leg = leg.departingAt(depart)
			if !yield(leg) {
				return
			}
			journey = Journey{Stand: t.standAfter(leg)}
		}
	}
}

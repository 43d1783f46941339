package traffic

import (
	"iter"
	"math"

	"github.com/monorail/monorail/editor/ride"
)

// SameLength is how near, in cm, two legs to one stop must be in length to be the same leg.
const SameLength = 0.01

// Run is a train's unattended run: it starts at time 0, and each lever is pulled when its station's wait is over.
// Such a run either ends or comes to repeat itself, so a few legs describe it for all time.
type Run struct {
	Train *ride.Train
	Start ride.Stand
	// Legs go up to where the run ends or repeats itself.
	Legs []ride.Leg
	// Repeat is the index of the first leg of the round trip. Any before it are ridden once.
	Repeat int
	// RoundTrip is how long the legs from Repeat on take, with their stops. It is 0 for a run that ends.
	RoundTrip float64
	// Hold is why the run ends, if it does.
	Hold ride.Hold

	// travel has the signed distance ridden before each leg, and after the last.
	travel []float64
}

// RunOf returns a train's whole run, or nil if the budget does not last that long.
func RunOf(train *ride.Train, budget *Budget) *Run {
	if budget.IsSpent() {
		return nil
	}
	if run := RunUntil(train, Never, budget); run.IsWhole() {
		return run
	}
	return nil
}

// RunUntil follows a train until its run ends or repeats, a leg departs after a time, or the budget is spent.
func RunUntil(train *ride.Train, until float64, budget *Budget) *Run {
	type arrival struct {
		station   string
		direction ride.Direction
	}

	scheduler := newScheduler([]*ride.Train{train}, true)
	state := scheduler.trains[0]
	run := &Run{Train: train, Start: state.journey.Stand, travel: []float64{0}}
	ridden := map[arrival]int{}

	for wake := scheduler.NextWake(); wake != Never; wake = scheduler.NextWake() {
		for _, departure := range scheduler.Advance(max(wake, 0)) {
			leg := departure.Leg
			key := arrival{leg.To, leg.Direction}
			if i, again := ridden[key]; again && math.Abs(run.Legs[i].Length-leg.Length) <= SameLength {
				run.Repeat, run.RoundTrip = i, leg.Depart-run.Legs[i].Depart
				return run
			}

			ridden[key] = len(run.Legs)
			run.add(leg)
			if budget.spend(&leg); budget.IsSpent() || leg.Depart > until {
				return run
			}
		}
	}

	run.Hold = state.wait.Hold
	return run
}

func (r *Run) add(leg ride.Leg) {
	r.travel = append(r.travel, r.travel[len(r.Legs)]+float64(leg.Direction)*leg.Length)
	r.Legs = append(r.Legs, leg)
	r.Repeat = len(r.Legs)
}

// IsWhole says whether the run was followed to where it ends or repeats.
func (r *Run) IsWhole() bool {
	return r.RoundTrip > 0 || r.Hold != ""
}

// AllLegs yields the legs in order, round trip after round trip. Most runs never end, so the caller stops.
func (r *Run) AllLegs() iter.Seq[ride.Leg] {
	return func(yield func(ride.Leg) bool) {
		legs := r.Legs
		for trips := 0.0; len(legs) > 0; trips++ {
			for _, leg := range legs {
				leg.Depart += trips * r.RoundTrip
				leg.Arrive += trips * r.RoundTrip
				if !yield(leg) {
					return
				}
			}
			legs = r.Legs[r.Repeat:]
		}
	}
}

// Duration returns how long it takes until the run ends, or begins its round trip again.
func (r *Run) Duration() float64 {
	switch {
	case r.RoundTrip > 0:
		return r.Legs[r.Repeat].Depart + r.RoundTrip
	case len(r.Legs) > 0:
		return r.Legs[len(r.Legs)-1].Arrive
	default:
		return 0
	}
}

// DepartureAfter returns when the train leaves the stop that ends a leg, or [Never].
func (r *Run) DepartureAfter(leg int) float64 {
	switch {
	case leg+1 < len(r.Legs):
		return r.Legs[leg+1].Depart
	case r.RoundTrip > 0:
		return r.Duration()
	default:
		return Never
	}
}

// Package timetable says when a train is where on its unattended run, which either ends or comes to repeat itself.
package timetable

import (
	"math"
	"sort"

	"github.com/monorail/monorail/editor/ride"
)

// sameLength is how near, in cm, two legs to one stop must be in length to be the same leg.
const sameLength = 0.01

// Run is a train's unattended run, for all time.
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

// RunOf follows a train until it ends its run or begins a leg again. It returns nil if the budget does not last that long.
func RunOf(train *ride.Train, budget *ride.Budget) *Run {
	type arrival struct {
		station   string
		direction ride.Direction
	}

	if budget.IsSpent() {
		return nil
	}

	run := &Run{Train: train, Start: train.Start(0).Stand, travel: []float64{0}}
	ridden := map[arrival]int{}
	for leg := range train.Unattended() {
		key := arrival{leg.To, leg.Direction}
		if i, again := ridden[key]; again && math.Abs(run.Legs[i].Length-leg.Length) <= sameLength {
			run.Repeat, run.RoundTrip = i, leg.Depart-run.Legs[i].Depart
			return run
		}
		if !budget.Spend(&leg) {
			return nil
		}
		ridden[key] = len(run.Legs)
		run.travel = append(run.travel, run.travel[len(run.Legs)]+float64(leg.Direction)*leg.Length)
		run.Legs = append(run.Legs, leg)
	}

	run.Repeat = len(run.Legs)
	_, run.Hold = train.NextLeg(ride.Journey{Stand: run.Start, Legs: run.Legs}, 0)
	return run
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

// Place is where a train is, in a form that a reversal does not disturb.
type Place struct {
	// Low is the distance of its low end. It goes on counting from lap to lap of a loop.
	Low float64
	// Velocity is positive towards higher distances.
	Velocity float64
	// Departure is when it next moves: the time itself if it is moving, and infinity if it never will.
	Departure float64
}

// At returns the train's place at any time from 0.
func (r *Run) At(time float64) Place {
	place := Place{Low: r.Start.Head, Departure: math.Inf(1)}
	if r.Start.Direction == ride.Forward {
		place.Low -= r.Train.Length
	}
	if len(r.Legs) == 0 {
		return place
	}

	skipped := 0.0
	if r.RoundTrip > 0 {
		trips := max(math.Floor((time-r.Legs[r.Repeat].Depart)/r.RoundTrip), 0)
		skipped = trips * r.RoundTrip
		place.Low += trips * (r.travel[len(r.Legs)] - r.travel[r.Repeat])
	}

	within := time - skipped
	i := max(sort.Search(len(r.Legs), func(i int) bool { return r.Legs[i].Depart > within })-1, 0)
	leg := &r.Legs[i]
	if within >= leg.Arrive {
		place.Low += r.travel[i+1]
		place.Departure = skipped + r.departureAfter(i)
		return place
	}

	covered, speed := leg.Progress(within)
	place.Low += r.travel[i] + float64(leg.Direction)*covered
	place.Velocity, place.Departure = float64(leg.Direction)*speed, time
	return place
}

// departureAfter returns when the train leaves the stop that ends a leg.
func (r *Run) departureAfter(leg int) float64 {
	switch {
	case leg+1 < len(r.Legs):
		return r.Legs[leg+1].Depart
	case r.RoundTrip > 0:
		return r.Duration()
	default:
		return math.Inf(1)
	}
}

// Covers returns the lowest and the highest distance that the train's low end reaches, up to where the run repeats.
func (r *Run) Covers() (lowest, highest float64) {
	for _, travelled := range r.travel {
		lowest, highest = min(lowest, travelled), max(highest, travelled)
	}
	start := r.At(0).Low
	return start + lowest, start + highest
}

// Turns returns, in order, the times up to a limit at which the speed may start or stop changing. Between two of them
// it only rises or only falls. It stops short after a given number.
func (r *Run) Turns(until float64, most int) []float64 {
	var turns []float64
	legs, shift := r.Legs, 0.0
	for len(legs) > 0 {
		for i := range legs {
			for now := range legs[i].Instants(math.Inf(1)) {
				time := shift + now.Time
				if time > until || len(turns) == most {
					return turns
				}
				if len(turns) == 0 || time > turns[len(turns)-1] {
					turns = append(turns, time)
				}
			}
		}
		legs, shift = r.Legs[r.Repeat:], shift+r.RoundTrip
	}
	return turns
}

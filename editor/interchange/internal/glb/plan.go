package glb

import (
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/timetable"
)

// What bounds the animation's work and size.
const (
	// longestRide, in seconds, keeps 32-bit times good to a millisecond.
	longestRide      = 4 * 60 * 60
	mostMovingWagons = 2000
	mostWagonSeconds = 100_000
	// mostLegWork is shared evenly among the trains. A leg costs its phases, and the zones that planning it looks at.
	mostLegWork = 1_000_000
)

// plan is what the animation shows.
type plan struct {
	runs     []run
	duration float64
	omitted  omissions
}

// run is a train that moves, and its legs for at least as long as the animation lasts.
type run struct {
	train placedTrain
	legs  []ride.Leg
}

// planRide lasts until every train has made its round trip, unless a limit comes first.
func planRide(trains []placedTrain, zones []layout.Zone) plan {
	var planned plan
	planned.choose(trains)
	if len(planned.runs) == 0 {
		return planned
	}

	zonesOn := map[string]int{}
	for _, zone := range zones {
		zonesOn[zone.Track]++
	}
	limit := min(longestRide, mostWagonSeconds/planned.movingWagons())
	for i := range planned.runs {
		chosen := &planned.runs[i]
		limit = chosen.follow(limit, mostLegWork/len(planned.runs), zonesOn[chosen.train.Track.ID])
	}

	for _, followed := range planned.runs {
		duration, known := followed.duration()
		if !known || duration > limit {
			planned.duration, planned.omitted.Cut = limit, true
			break
		}
		planned.duration = max(planned.duration, duration)
	}
	return planned
}

// choose takes the trains that can run, in order, while there is room for their wagons.
func (p *plan) choose(trains []placedTrain) {
	wagons := 0
	for _, train := range trains {
		if wagons+len(train.wagons) > mostMovingWagons {
			p.omitted.TrainsLeftStanding = append(p.omitted.TrainsLeftStanding, train.Record.ID)
		} else if _, hold := train.NextLeg(train.Start(0), 0); hold == "" {
			p.runs = append(p.runs, run{train: train})
			wagons += len(train.wagons)
		}
	}
}

func (p *plan) movingWagons() float64 {
	wagons := 0
	for _, chosen := range p.runs {
		wagons += len(chosen.train.wagons)
	}
	return float64(wagons)
}

// follow gathers legs up to a time or an amount of work, and returns the time up to which it has them all.
func (r *run) follow(until float64, work, zones int) float64 {
	for leg := range r.train.Unattended() {
		r.legs = append(r.legs, leg)
		work -= len(leg.Phases) + zones
		if leg.Depart > until || work < 0 {
			return min(until, leg.Arrive)
		}
	}
	return until
}

// duration returns how long the lead-in and one round trip take. It asks the timetable only if the legs in hand
// show that the run ends or comes round, since following it to wherever it does could take minutes.
func (r *run) duration() (seconds float64, known bool) {
	type arrival struct {
		station   string
		direction ride.Direction
	}
	arrivals := map[arrival]bool{}
	for _, leg := range r.legs {
		arrivals[arrival{leg.To, leg.Direction}] = true
	}

	_, hold := r.train.NextLeg(ride.Journey{Legs: r.legs}, 0)
	if comesRound := len(arrivals) < len(r.legs); !comesRound && hold == "" {
		return 0, false
	}
	if whole := timetable.RunOf(r.train.Train, new(ride.Budget)); whole != nil {
		return whole.Duration(), true
	}
	return 0, false
}

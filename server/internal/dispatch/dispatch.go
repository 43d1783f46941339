// Package dispatch decides when the trains of a live ride leave.
//
// It has no clock of its own. Every call is given the ride time, and
// [Dispatcher.NextWake] says when to call again.
package dispatch

import (
	"math"
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/server/internal/protocol"
)

// In seconds.
const (
	// notice is how long before its departure a leg is planned, so that viewers have it in time.
	notice = 0.5
	// leastHeadway spaces one train's departures. Without it, tiny legs with no
	// wait between them would flood the viewers.
	leastHeadway = 0.1
)

// Never is the time of something that is not going to happen.
var Never = math.Inf(1)

// Dispatcher holds the journey of every train on a line.
type Dispatcher struct {
	line     *ride.Line
	journeys protocol.Journeys
	trails   map[string]*trail
}

// New puts every train at its start, at time 0.
func New(line *ride.Line) *Dispatcher {
	d := &Dispatcher{line: line, journeys: protocol.Journeys{}, trails: map[string]*trail{}}
	for _, train := range line.Trains {
		d.start(train, 0)
	}
	d.Advance(0)
	return d
}

func (d *Dispatcher) start(train *ride.Train, now float64) {
	d.journeys[train.Record.ID], d.trails[train.Record.ID] = train.Start(now), &trail{}
}

// Journeys returns every journey. It is valid until the next call that changes one.
func (d *Dispatcher) Journeys() protocol.Journeys {
	return d.journeys
}

// Advance drops the legs that have arrived, and plans and returns those that are now due.
func (d *Dispatcher) Advance(now float64) []protocol.LegPlanned {
	var planned []protocol.LegPlanned
	for _, train := range d.line.Trains {
		for _, leg := range d.advance(train, now) {
			planned = append(planned, protocol.LegPlanned{Train: train.Record.ID, Leg: leg})
		}
	}
	return planned
}

func (d *Dispatcher) advance(train *ride.Train, now float64) []ride.Leg {
	journey := d.settle(train, now)
	known := len(journey.Legs)
	for due := departure(train, journey); due-notice <= now; due = departure(train, journey) {
		leg, hold := train.NextLeg(journey, max(due, now))
		if hold != "" {
			break
		}
		journey.Legs = append(slices.Clip(journey.Legs), leg)
	}
	d.journeys[train.Record.ID] = journey
	return journey.Legs[known:]
}

// departure returns when a train leaves by itself after its last leg.
func departure(train *ride.Train, journey ride.Journey) float64 {
	due, needsLever := train.Due(journey)
	switch {
	case needsLever:
		return Never
	case len(journey.Legs) > 0:
		return max(due, journey.Legs[len(journey.Legs)-1].Depart+leastHeadway)
	default:
		return due
	}
}

// NextWake returns when [Dispatcher.Advance], last called at now, next has a leg to plan.
func (d *Dispatcher) NextWake(now float64) float64 {
	wake := Never
	for _, train := range d.line.Trains {
		// A train that is overdue has no leg to take, and only an edit can give it one.
		if planning := departure(train, d.journeys[train.Record.ID]) - notice; planning > now {
			wake = min(wake, planning)
		}
	}
	return wake
}

// Motion returns the earliest departure, and the earliest arrival, of the legs that are planned.
func (d *Dispatcher) Motion() (departure, arrival float64) {
	departure, arrival = Never, Never
	for _, journey := range d.journeys {
		if len(journey.Legs) > 0 {
			departure = min(departure, journey.Legs[0].Depart)
			arrival = min(arrival, journey.Legs[0].Arrive)
		}
	}
	return departure, arrival
}

// IsRunning says whether a train moves, or is going to leave by itself.
func (d *Dispatcher) IsRunning(now float64) bool {
	departure, _ := d.Motion()
	return departure != Never || d.NextWake(now) != Never
}

// Settle drops the legs that have arrived by a time, and plans nothing.
func (d *Dispatcher) Settle(time float64) {
	for _, train := range d.line.Trains {
		d.settle(train, time)
	}
}

// settle moves the legs that have arrived by a time from a train's journey to its trail.
func (d *Dispatcher) settle(train *ride.Train, time float64) ride.Journey {
	id := train.Record.ID
	legs := d.journeys[id].Legs
	d.journeys[id] = train.Settle(d.journeys[id], time)
	if arrived := len(legs) - len(d.journeys[id].Legs); arrived > 0 {
		d.trails[id].add(train, legs[:arrived], time)
	}
	return d.journeys[id]
}

// PullLever sends a standing train off at once, whatever kind of stop it is at.
func (d *Dispatcher) PullLever(train *ride.Train, now float64) (protocol.LegPlanned, error) {
	id, name := train.Record.ID, train.Record.Name
	journey := d.settle(train, now)
	if train.StateAt(journey, now).Speed > 0 {
		return protocol.LegPlanned{}, fault.NotNow.Errorf("%q is already moving", name)
	}

	journey.Legs = nil
	leg, hold := train.NextLeg(journey, now)
	if hold != "" {
		return protocol.LegPlanned{}, fault.NotNow.Errorf("%q cannot leave: %s", name, hold)
	}
	journey.Legs = []ride.Leg{leg}
	d.journeys[id] = journey
	return protocol.LegPlanned{Train: id, Leg: leg}, nil
}

// Follow moves to the line as an edit left it. It refreshes the wagons of each
// train that the edit affected, and returns their journeys.
func (d *Dispatcher) Follow(line *ride.Line, now float64) protocol.Journeys {
	before := d.line
	d.line = line

	for _, train := range before.Trains {
		if line.Train(train.Record.ID) == nil {
			delete(d.journeys, train.Record.ID)
			delete(d.trails, train.Record.ID)
		}
	}

	affected := protocol.Journeys{}
	for _, train := range line.Trains {
		if old := before.Train(train.Record.ID); old != train {
			affected[train.Record.ID] = d.refresh(train, old, now)
		}
	}
	return affected
}

// RefreshWagons rebuilds a train where it is, and plans its leg again.
func (d *Dispatcher) RefreshWagons(train *ride.Train, now float64) protocol.WagonsRefreshed {
	journey := d.refresh(train, train, now)
	wagons := d.trainInScene(train, now).wagons(&ride.Roller{}, now)
	return protocol.WagonsRefreshed{Train: train.Record.ID, Journey: journey, Wagons: wagons}
}

// refresh carries a journey over from the train as it was, or starts one for a new train.
func (d *Dispatcher) refresh(train, before *ride.Train, now float64) ride.Journey {
	id := train.Record.ID
	if before == nil {
		d.start(train, now)
	} else {
		d.trails[id].add(train, d.journeys[id].Legs, now)
		d.journeys[id] = train.CarryOver(before, d.journeys[id], now)
	}
	d.advance(train, now)
	return d.journeys[id]
}

// Package traffic is the only scheduler: it decides when each train leaves and for where, and says why one waits.
//
// A [Scheduler] has no clock and knows no messages. Every call is given the ride time, and [Scheduler.NextWake] says when
// to call again. The live ride drives one from a room. [RunOf] drives one with nobody at the levers, and everything that
// looks ahead reads that [Run]: simulate, the timetable, the checks and the exports. web/src/core/traffic is its twin.
package traffic

import (
	"math"
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/ride"
)

// PlanAhead is how many seconds before its departure a leg is planned, so that viewers have it in time.
const PlanAhead = 0.5

// Never is the time of something that is not going to happen.
var Never = math.Inf(1)

// Scheduler holds the state of some trains.
type Scheduler struct {
	trains []*trainState
	byID   map[string]*trainState
	// unattended makes each lever stop a timed one.
	unattended bool
}

type trainState struct {
	train   *ride.Train
	journey ride.Journey
	// wait follows the journey's last leg.
	wait Wait
	// ridden has the legs that the journey has dropped, for as long as the wagons' roll depends on them.
	ridden []ride.Leg
}

// Departure is a leg that has just been planned. It takes the place of any that would not have arrived by then.
type Departure struct {
	Train string
	Leg   ride.Leg
}

// New puts every train at its start, at time 0. Nothing is planned until [Scheduler.Advance].
func New(trains []*ride.Train) *Scheduler {
	return newScheduler(trains, false)
}

func newScheduler(trains []*ride.Train, unattended bool) *Scheduler {
	s := &Scheduler{byID: make(map[string]*trainState, len(trains)), unattended: unattended}
	for _, train := range trains {
		state := &trainState{train: train}
		s.add(state)
		s.setJourney(state, train.Start(0))
	}
	return s
}

func (s *Scheduler) add(state *trainState) {
	s.trains = append(s.trains, state)
	s.byID[state.train.Record.ID] = state
}

func (s *Scheduler) setJourney(state *trainState, journey ride.Journey) {
	state.journey, state.wait = journey, waitAfter(state.train, journey, s.unattended)
}

// Journey returns where a train stands, and the legs that are planned for it.
func (s *Scheduler) Journey(train string) ride.Journey {
	return s.byID[train].journey
}

// Journeys returns every train's journey, by its id.
func (s *Scheduler) Journeys() map[string]ride.Journey {
	journeys := make(map[string]ride.Journey, len(s.trains))
	for id, state := range s.byID {
		journeys[id] = state.journey
	}
	return journeys
}

// RecentLegs returns a copy of the legs that a train's roll depends on: those lately ridden, and those planned.
func (s *Scheduler) RecentLegs(train string) []ride.Leg {
	state := s.byID[train]
	return slices.Concat(state.ridden, state.journey.Legs)
}

// Advance drops the legs that have arrived, and plans and returns those that are now due.
func (s *Scheduler) Advance(now float64) (planned []Departure) {
	for _, state := range s.trains {
		for _, leg := range s.advance(state, now) {
			planned = append(planned, Departure{Train: state.train.Record.ID, Leg: leg})
		}
	}
	return planned
}

func (s *Scheduler) advance(state *trainState, now float64) []ride.Leg {
	state.settle(now)
	known := len(state.journey.Legs)
	for state.wait.Until-PlanAhead <= now {
		journey := state.journey
		leg, _ := state.train.NextLeg(journey, max(state.wait.Until, now)) // A train that is held is never due.
		s.setJourney(state, ride.Journey{Stand: journey.Stand, Legs: append(slices.Clip(journey.Legs), leg)})
	}
	return state.journey.Legs[known:]
}

// NextWake returns when [Scheduler.Advance] next has a leg to plan.
func (s *Scheduler) NextWake() float64 {
	wake := Never
	for _, state := range s.trains {
		wake = min(wake, state.wait.Until-PlanAhead)
	}
	return wake
}

// NextMotion returns the earliest departure, and the earliest arrival, of the legs that are planned.
func (s *Scheduler) NextMotion() (departure, arrival float64) {
	departure, arrival = Never, Never
	for _, state := range s.trains {
		if legs := state.journey.Legs; len(legs) > 0 {
			departure, arrival = min(departure, legs[0].Depart), min(arrival, legs[0].Arrive)
		}
	}
	return departure, arrival
}

// IsRunning says whether a train moves, or is going to leave by itself.
func (s *Scheduler) IsRunning() bool {
	departure, _ := s.NextMotion()
	return departure != Never || s.NextWake() != Never
}

// Settle drops the legs that have arrived by a time, and plans nothing.
func (s *Scheduler) Settle(time float64) {
	for _, state := range s.trains {
		state.settle(time)
	}
}

// PullLever sends a standing train off at once, whatever kind of stop it is at.
func (s *Scheduler) PullLever(train string, now float64) (Departure, error) {
	state := s.byID[train]
	state.settle(now)
	name := state.train.Record.Name
	if state.train.StateAt(state.journey, now).Speed > 0 {
		return Departure{}, fault.NotNow.Errorf("%q is already moving", name)
	}

	leg, hold := state.train.NextLeg(ride.Journey{Stand: state.journey.Stand}, now)
	if hold != "" {
		return Departure{}, fault.NotNow.Errorf("%q cannot leave: %s", name, hold)
	}
	s.setJourney(state, ride.Journey{Stand: state.journey.Stand, Legs: []ride.Leg{leg}})
	return Departure{Train: train, Leg: leg}, nil
}

func (t *trainState) settle(time float64) {
	legs := t.journey.Legs
	t.journey = t.train.Settle(t.journey, time)
	if arrived := len(legs) - len(t.journey.Legs); arrived > 0 {
		t.remember(legs[:arrived], time)
	}
}

// remember keeps what was ridden of some legs up to a time, and forgets what the roll no longer depends on.
func (t *trainState) remember(legs []ride.Leg, until float64) {
	for _, leg := range legs {
		if leg.Depart < until {
			leg.Arrive = min(leg.Arrive, until)
			t.ridden = append(t.ridden, leg)
		}
	}
	forgotten := until - t.train.RollMemory()
	t.ridden = slices.DeleteFunc(t.ridden, func(leg ride.Leg) bool { return leg.Arrive < forgotten })
}

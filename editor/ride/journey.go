package ride

import (
	"slices"

	"github.com/monorail/monorail/editor/layout"
)

// Stand is a train at rest.
type Stand struct {
	Head      float64   `json:"head"`
	Direction Direction `json:"direction"`
	// Station is where it stands, or empty between stations.
	Station string `json:"station,omitempty"`
	// Since is when it came to rest.
	Since float64 `json:"since"`
	// AtStart says that it has not left yet, and so leaves a timed stop at once.
	AtStart bool `json:"atStart,omitempty"`
}

// Journey is where a train stands, and the legs that it rides from there. It is
// a value: the methods of [Train] return a new one.
type Journey struct {
	Stand Stand `json:"stand"`
	Legs  []Leg `json:"legs,omitempty"`
}

// State is a train at one moment. Its speed is 0 only while it stands.
type State struct {
	Head      float64   `json:"head"`
	Speed     float64   `json:"speed"`
	Direction Direction `json:"direction"`
}

// Hold is why a train has no next leg. It is empty if there is one.
type Hold string

// The holds. With any but the last, the train cannot run.
const (
	HoldNoWagons    Hold = "it has no wagons"
	HoldTooLong     Hold = "it is longer than its track"
	HoldNoStopAhead Hold = "it has no stop ahead in either direction"
	HoldEndOfRide   Hold = "it is at the end of its one-way ride"
)

// Start returns the journey of a train that is put on its track at a time.
func (t *Train) Start(time float64) Journey {
	stand := Stand{Direction: Forward, Since: time, AtStart: true}
	if t.Record.Reverse {
		stand.Direction = Backward
	}

	if station := t.startStation(); station != nil {
		stand.Station = station.Record.ID
		stand.Head = t.MarkOf(station, stand.Direction)
	} else if stand.Direction == Forward {
		stand.Head = t.KeepOnRail(t.Length, Forward)
	}
	return Journey{Stand: stand}
}

func (t *Train) startStation() *Station {
	if chosen := t.Track.Station(t.Record.StartStation); chosen != nil {
		return chosen
	}
	stations := slices.All(t.Track.Stations)
	if t.Record.Reverse {
		stations = slices.Backward(t.Track.Stations)
	}
	for _, station := range stations {
		if station.Record.Stop != layout.StopPass {
			return station
		}
	}
	return nil
}

// StateAt returns the train's state at a time. It allocates nothing.
func (t *Train) StateAt(journey Journey, time float64) State {
	journey = t.Settle(journey, time)
	if len(journey.Legs) == 0 || time < journey.Legs[0].Depart {
		return State{Head: journey.Stand.Head, Direction: journey.Stand.Direction}
	}

	leg := journey.Legs[0]
	covered, speed := leg.Progress(time)
	head := t.Track.Curve.Normalize(leg.From + leg.Direction.times(covered))
	return State{Head: head, Speed: speed, Direction: leg.Direction}
}

// Settle drops the legs that have arrived by a time.
func (t *Train) Settle(journey Journey, time float64) Journey {
	for len(journey.Legs) > 0 && journey.Legs[0].Arrive <= time {
		journey = Journey{Stand: t.standAfter(journey.Legs[0]), Legs: journey.Legs[1:]}
	}
	return journey
}

func (t *Train) standAfter(leg Leg) Stand {
	head := t.MarkOf(t.Track.Station(leg.To), leg.Direction)
	return Stand{Head: head, Direction: leg.Direction, Station: leg.To, Since: leg.Arrive}
}

// LastStand returns where the journey's legs leave the train.
func (t *Train) LastStand(journey Journey) Stand {
	if len(journey.Legs) == 0 {
		return journey.Stand
	}
	return t.standAfter(journey.Legs[len(journey.Legs)-1])
}

// NextLeg plans the leg that follows the journey's last, departing at a time, or says why there is none.
func (t *Train) NextLeg(journey Journey, depart float64) (Leg, Hold) {
	to, hold := t.NextStop(t.LastStand(journey))
	if hold != "" {
		return Leg{}, hold
	}
	return t.PlanLeg(to, 0, depart), ""
}

// NextStop returns the stop that follows a stand on the train's track, or says why there is none.
func (t *Train) NextStop(stand Stand) (Target, Hold) {
	if hold := t.Unfit(); hold != "" {
		return Target{}, hold
	}
	if to, found := t.StopAhead(stand.Head, stand.Direction); found {
		return to, ""
	}

	// The other end of the train becomes its head, so no wagon moves.
	tail := t.Track.Curve.Normalize(stand.Head - stand.Direction.times(t.Length))
	to, found := t.StopAhead(tail, -stand.Direction)
	switch {
	case !found:
		return Target{}, HoldNoStopAhead
	case t.Record.AtEnd == layout.AtEndStay:
		return Target{}, HoldEndOfRide
	default:
		return to, ""
	}
}

// Unfit says why the train cannot run wherever it stands, if it cannot.
func (t *Train) Unfit() Hold {
	// A train exactly as long as its track must not depend on the last bit of an integral.
	const slack = 1e-6
	switch {
	case len(t.Record.Wagons) == 0:
		return HoldNoWagons
	case t.Length > t.Track.Curve.Length()+slack:
		return HoldTooLong
	default:
		return ""
	}
}

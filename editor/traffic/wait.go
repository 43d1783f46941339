package traffic

import (
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

// MinDepartureGap is the least time, in seconds, from a train's departure to the next that it makes by itself.
// Without it, tiny legs with no wait between them would flood the viewers.
const MinDepartureGap = 0.1

// Reason is why a train stands.
type Reason string

// The reasons.
const (
	ReasonTimer Reason = "timer" // It leaves by itself when its wait is over.
	ReasonLever Reason = "lever" // It leaves when someone pulls the lever.
	ReasonHeld  Reason = "held"  // It has nowhere to go, which only an edit can change.
)

// Wait is why a train stands, and for how long.
type Wait struct {
	Reason Reason
	// Until is when it leaves by itself, or [Never].
	Until float64
	// Hold is set if it is held.
	Hold ride.Hold
}

// WaitAfter returns how a train waits after its journey's last leg, or where it stands if there is none.
func WaitAfter(train *ride.Train, journey ride.Journey) Wait {
	return waitAfter(train, journey, false)
}

func waitAfter(train *ride.Train, journey ride.Journey, unattended bool) Wait {
	stand := train.LastStand(journey)
	if _, hold := train.NextStop(stand); hold != "" {
		return Wait{Reason: ReasonHeld, Until: Never, Hold: hold}
	}

	until := stand.Since
	if station := train.Track.Station(stand.Station); station != nil && station.Record.Stop != layout.StopPass {
		if station.Record.Stop == layout.StopLever && !unattended {
			return Wait{Reason: ReasonLever, Until: Never}
		}
		if !stand.AtStart {
			until += station.Record.Wait
		}
	}

	if legs := journey.Legs; len(legs) > 0 {
		until = max(until, legs[len(legs)-1].Depart+MinDepartureGap)
	}
	return Wait{Reason: ReasonTimer, Until: until}
}

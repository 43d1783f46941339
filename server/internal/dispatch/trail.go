package dispatch

import (
	"slices"

	"github.com/monorail/monorail/editor/ride"
)

// trail is what a train's roll needs that its journey has dropped. Keeping the
// legs lets the springs rest until someone asks for a pose.
type trail struct {
	legs []ride.Leg
}

// add keeps what was ridden of some legs up to a time, and forgets what the roll no longer depends on.
func (t *trail) add(train *ride.Train, legs []ride.Leg, until float64) {
	for _, leg := range legs {
		if leg.Depart < until {
			leg.Arrive = min(leg.Arrive, until)
			t.legs = append(t.legs, leg)
		}
	}
	forgotten := until - train.RollMemory()
	t.legs = slices.DeleteFunc(t.legs, func(leg ride.Leg) bool { return leg.Arrive < forgotten })
}

package traffic

import (
	"slices"

	"github.com/monorail/monorail/editor/ride"
)

// Carried is a journey on the line as an edit left it.
type Carried struct {
	Journey ride.Journey
	// StartsAgain says that the train had no place to keep.
	StartsAgain bool

	// trips is empty if it chooses its trip as from a stop.
	trips []ride.Trip
}

// CarryOver moves a journey across an edit, as if its train were alone. A moving train keeps its place and its speed
// and has the rest of its leg planned again, and a standing one follows its station. A leg that has not departed is dropped.
func CarryOver(before, after *ride.Train, journey ride.Journey, time float64) Carried {
	journey = before.Settle(journey, time)
	stand, state := journey.Stand, before.StateAt(journey, time)
	arrivingAt := ""
	var nearlyOver *ride.Leg
	if state.Speed > 0 {
		leg := &journey.Legs[0]
		stand = ride.Stand{Head: state.Head, Direction: state.Direction, Path: state.Path, Next: stand.Next, Since: time}
		// A train that sets out on a lap is near that station's mark too.
		mayBeLap := before.HasStopList() || before.Track.Curve.Closed()
		if covered, _ := leg.Progress(time); leg.Length-covered < before.Length/2 {
			nearlyOver = leg
		}
		if !mayBeLap || nearlyOver != nil {
			arrivingAt = leg.To
		}
	}

	carried, keepsPlace := after.Carry(before, stand)
	if !keepsPlace || stand.AtStart && (carried.Station == "" || hasNewStart(before, after)) {
		return Carried{Journey: after.Start(time), StartsAgain: true}
	}
	journey.Stand, journey.Legs = carried, nil
	if nearlyOver != nil {
		if arrived, isPast := after.Overrun(before, nearlyOver, carried); isPast {
			journey.Stand = arrived
			return Carried{Journey: journey}
		}
	}
	if state.Speed == 0 && (journey.Blocker == nil || stand.Station != "") {
		return Carried{Journey: journey}
	}
	return goOn(after, journey, arrivingAt, state.Speed, time)
}

func hasNewStart(before, after *ride.Train) bool {
	a, b := before.Record, after.Record
	return a.StartStation != b.StartStation || a.Reverse != b.Reverse || !slices.Equal(a.Stops, b.Stops)
}

// goOn finds the trips of a train that is between stations, in its direction. With none, it halts where it is.
func goOn(train *ride.Train, journey ride.Journey, arrivingAt string, speed, time float64) Carried {
	carried := Carried{Journey: journey}
	if station := train.Network.Station(journey.SentTo); station != nil && train.Serves(station) && train.Unfit() == "" {
		carried.trips = train.DetourTo(journey.Stand, station)
	}
	if carried.trips == nil {
		if journey.SentTo != "" {
			journey.Stand = train.BackOnRoute(journey.Stand)
		}
		if trip, found := train.Onward(journey.Stand, arrivingAt); found {
			carried.trips = []ride.Trip{trip}
		}
	}

	switch {
	case carried.trips == nil:
	case carried.trips[0].Length <= sameOffset:
		carried.Journey.Stand = train.StandAlong(carried.trips[0], carried.trips[0].Length)
		carried.Journey.Stand.Since, carried.trips = time, nil
	case speed > 0:
		carried.Journey.Legs = []ride.Leg{train.PlanLeg(carried.trips[0], speed, time)}
	}
	return carried
}

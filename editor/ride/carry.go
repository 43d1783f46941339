package ride

import "slices"

// Carry finds a stand on the line as an edit left it, given the train as it was before. A train that stands at a station
// follows that, and any other keeps its place. It returns false if the train has no place to keep.
func (t *Train) Carry(before *Train, stand Stand) (Stand, bool) {
	head, direction := t.followEnd(before, stand)
	if head == nil || t.Record.Track != before.Record.Track {
		return Stand{}, false
	}
	tail, _ := t.followEnd(before, before.Reversed(stand))

	var carried Stand
	if station := t.Network.Station(stand.Station); station != nil && t.mayUse(station.Track) {
		carried = t.standAt(station, direction, placing{head: head, tail: tail})
	} else {
		carried = t.standWithHeadAt(*head, direction, tail)
	}
	carried.Since, carried.AtStart = stand.Since, stand.AtStart
	carried.Next = t.carryNext(before, stand, carried.Station)
	return carried, true
}

func (t *Train) mayUse(track *Track) bool {
	return track != nil && (t.HasStopList() || track == t.Track)
}

// followEnd returns nil if the head's track is one that the train can no longer use.
func (t *Train) followEnd(before *Train, stand Stand) (*Spot, Direction) {
	old := before.Rail(stand.Path).Locate(stand.Head, stand.Direction)
	track := t.Network.Track(old.Track.ID)
	if !t.mayUse(track) {
		return nil, 0
	}
	distance, isReversed := track.Follow(old.Track, old.Distance)
	if isReversed {
		return &Spot{track, distance}, -stand.Direction
	}
	return &Spot{track, distance}, stand.Direction
}

// carryNext returns the place in the new stop list that follows the station at which the train stands. Failing that, it is
// the place of what the train was heading for, or of the first entry after that which is still listed.
func (t *Train) carryNext(before *Train, stand Stand, station string) int {
	old, stops := before.Record.Stops, t.Record.Stops
	if slices.Equal(old, stops) {
		return t.wrapped(stand.Next)
	}
	if i := nearestIndex(stops, station, (stand.Next+len(old)-1)%max(len(old), 1)); i >= 0 {
		return t.wrapped(i + 1)
	}
	for i := stand.Next; i < stand.Next+len(old); i++ {
		if kept := nearestIndex(stops, before.ListedStop(i), i%len(old)); kept >= 0 {
			return kept
		}
	}
	return 0
}

// nearestIndex returns the place of an id in a list that is nearest to a given one, or −1.
func nearestIndex(ids []string, id string, near int) int {
	found := -1
	for i := range ids {
		if ids[i] == id && (found < 0 || i-near < near-found) {
			found = i
		}
	}
	return found
}

// Overrun returns the stand at the end of a leg, if an edit has carried the head past it by no more than the train's length.
// The head keeps its share of a segment, so one that is stretched can take it beyond a station that has not moved.
func (t *Train) Overrun(before *Train, leg *Leg, carried Stand) (Stand, bool) {
	station := t.Network.Station(leg.To)
	if station == nil || !t.Serves(station) {
		return Stand{}, false
	}
	arrived, _ := t.Carry(before, before.StandAfter(leg))
	if arrived.Station == "" {
		return Stand{}, false
	}
	mark, head := t.Rail(arrived.Path).Locate(arrived.Head, arrived.Direction), t.Rail(carried.Path).Locate(carried.Head, carried.Direction)
	past := carried.Direction.times(head.Track.Curve.Span(mark.Distance, head.Distance))
	arrived.Since = carried.Since
	return arrived, mark.Track == head.Track && past > minLeg && past <= t.Length
}

// Onward returns the trip of a train that an edit caught between stations. It keeps its direction, so it skips a stop
// that is now behind it. The station at which it was arriving, if any, still counts when its mark is not quite ahead,
// so the trip's length may be a little under 0.
func (t *Train) Onward(stand Stand, arrivingAt string) (Trip, bool) {
	if t.unfit != "" {
		return Trip{}, false
	}
	if !t.HasStopList() {
		if trip, found := t.stopWithinReach(t.Track.Station(arrivingAt), stand.Head, stand.Direction); found {
			return trip, true
		}
		return t.stopAhead(stand.Head, stand.Direction)
	}

	for range t.stops {
		stop, hold := t.stopFrom(stand.Next)
		if hold != "" {
			break
		}
		least := float64(minLeg)
		if t.ListedStop(stop) == arrivingAt {
			least = -minLeg
		}
		if trip, found := t.listedTrip(stand, stop, least); found {
			return trip, true
		}
		stand.Next++
	}
	return Trip{}, false
}

// MovedBack returns a stand some way further back on the rail, and false if the rail ends before that.
func (t *Train) MovedBack(stand Stand, distance float64) (Stand, bool) {
	back := t.walkOver(t.Reversed(stand))
	back.extendTo(t.Length+distance, nil)
	moved := t.standOn(back.turned(t.Length + distance))
	moved.Since, moved.Next = stand.Since, stand.Next
	return moved, back.length >= t.Length+distance-sameSpot && (t.HasStopList() || moved.Path == nil)
}

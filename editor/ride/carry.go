package ride

import (
	"math"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
)

// CarryOver moves a journey across an edit: from the train as it was baked
// before, to this one. A moving train keeps its place and its speed and has the
// rest of its leg planned again, and a standing one follows its station. Legs
// that have not departed by then are dropped.
func (t *Train) CarryOver(before *Train, journey Journey, time float64) Journey {
	journey = before.Settle(journey, time)
	state := before.StateAt(journey, time)
	if t.startsAfresh(before, journey.Stand, state) {
		return t.Start(time)
	}

	head, reversed := t.Track.Follow(before.Track, state.Head)
	direction := state.Direction
	if reversed {
		direction = -direction
	}
	head = t.keptOnRail(head, direction)

	if state.Speed == 0 {
		return Journey{Stand: t.carryStand(journey.Stand, head, direction)}
	}

	stopped := Journey{Stand: Stand{Head: head, Direction: direction, Since: time}}
	if t.unfit() != "" {
		return stopped
	}

	covered, _ := journey.Legs[0].Progress(time)
	to, found := t.stopAboutToBeReached(journey.Legs[0], covered, head, direction)
	if !found {
		to, found = t.nextStop(head, direction)
	}
	switch {
	case !found:
	case to.ahead <= zeroChord:
		stopped.Stand.Head, stopped.Stand.Station = t.markOf(to.station, direction), to.station.Record.ID
	default:
		stopped.Legs = []Leg{t.planLeg(head, direction, to, state.Speed).departingAt(time)}
	}
	return stopped
}

// startsAfresh says whether the train has no place to keep: it was put on
// another track, or it has yet to leave and was told to start elsewhere.
func (t *Train) startsAfresh(before *Train, stand Stand, state State) bool {
	if t.Record.Track != before.Record.Track {
		return true
	}
	if !stand.AtStart || state.Speed > 0 {
		return false
	}
	newStart := t.Record.StartStation != before.Record.StartStation || t.Record.Reverse != before.Record.Reverse
	return newStart || t.Track.Station(stand.Station) == nil
}

func (t *Train) carryStand(stand Stand, head float64, direction Direction) Stand {
	stand.Head, stand.Direction = head, direction
	if station := t.Track.Station(stand.Station); station != nil {
		stand.Head = t.markOf(station, direction)
	} else {
		stand.Station = ""
	}
	return stand
}

// stopAboutToBeReached keeps a leg's stop when it is too near to count as
// ahead or as behind, so that an edit in the last centimetre does not skip a station.
func (t *Train) stopAboutToBeReached(leg Leg, covered, head float64, direction Direction) (target, bool) {
	station := t.Track.Station(leg.To)
	if station == nil || station.Record.Stop == layout.StopPass {
		return target{}, false
	}

	curve := t.Track.Curve
	justBehind := head - direction.times(leastLeg) // From here, a near mark does not wrap round a loop.
	ahead := t.along(t.markOf(station, direction)-justBehind, direction) - leastLeg
	justLeft := curve.Closed() && leg.Length-covered > curve.Length()/2
	return target{station: station, ahead: ahead}, !justLeft && math.Abs(ahead) <= leastLeg
}

// Follow finds, on this track, a distance on the track as it was before an
// edit. It also says whether the rail there now runs the other way.
func (t *Track) Follow(before *Track, distance float64) (followed float64, reversed bool) {
	if t.Curve == before.Curve || t.Curve.Segments() == 0 || before.Curve.Segments() == 0 {
		return distance, false
	}

	place := before.Curve.PlaceAt(distance)
	from, fromSteps := t.survivor(before, place.Segment, -1)
	to, toSteps := t.survivor(before, place.Segment+1, +1)
	if fromSteps == 0 && toSteps == 0 && t.pointAfter(from) == to {
		return t.Curve.DistanceOf(spline.Place{Segment: from, T: place.T}), false
	}

	// The segment is gone. What replaced it lies between the nearest points that are not.
	position := before.Curve.PositionAt(distance)
	switch {
	case from == noPoint && to == noPoint:
	case from == noPoint:
		return t.Curve.NearestBetween(position, 0, to), false
	case to == noPoint:
		return t.Curve.NearestBetween(position, from, t.Curve.Segments()), false
	case t.nextSurvivor(before, from) == to:
		return t.Curve.NearestBetween(position, from, to), false
	case t.nextSurvivor(before, to) == from:
		return t.Curve.NearestBetween(position, to, from), true
	}
	return t.Curve.Nearest(position), false
}

const noPoint = -1

// survivor walks along the old track from one of its points, and returns the
// present index of the first that still exists, and how far the walk went.
func (t *Track) survivor(before *Track, start, step int) (index, steps int) {
	count := len(before.Points)
	for steps = range count {
		i := start + steps*step
		if before.Curve.Closed() {
			i = (i + count) % count
		} else if i < 0 || i >= count {
			break
		}
		if index, exists := t.pointIndex[before.Points[i].ID]; exists {
			return index, steps
		}
	}
	return noPoint, count
}

// nextSurvivor returns the first point after one that the old track had too.
func (t *Track) nextSurvivor(before *Track, index int) int {
	for index = t.pointAfter(index); index != noPoint; index = t.pointAfter(index) {
		if _, old := before.pointIndex[t.Points[index].ID]; old {
			break
		}
	}
	return index
}

func (t *Track) pointAfter(index int) int {
	if index >= t.Curve.Segments() {
		return noPoint
	}
	return (index + 1) % len(t.Points)
}

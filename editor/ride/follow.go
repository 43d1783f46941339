package ride

import "github.com/monorail/monorail/editor/spline"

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

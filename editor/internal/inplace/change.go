// Package inplace holds the rule of shaping: a station, platform, marker or zone on rail that did not change stays
// where it is. They are measured along the rail from a point, so an edit elsewhere would slide them. A [Change] gives
// the records that prevent that. Its twin in TypeScript is web/src/editor/shaping/keep-in-place-rules.ts.
package inplace

import (
	"math"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// In centimetres.
const (
	// sameDistance covers the error of measuring a rail twice.
	sameDistance = 0.002
	// sameSpot is how near two positions must be to count as one.
	sameSpot = 0.01
	// minShift is how far rail may move and still count as unchanged.
	minShift = 1
)

// Change is a track before and after an edit of its points. It tells the rail that changed from the rail that did not.
type Change struct {
	Before, After *ride.Track
}

// found is what became of a spot on the rail.
type found struct {
	// distance is on the new rail, and shift is how far that is, in the world, from where the spot was.
	distance, shift float64
}

func (c Change) find(old float64) found {
	before, after := c.Before.Curve, c.After.Curve
	if before.Segments() == 0 || after.Segments() == 0 {
		return found{shift: math.Inf(1)}
	}

	position := before.PositionAt(old)
	foundAt := func(distance float64) found {
		return found{distance, after.PositionAt(distance).Sub(position).Length()}
	}

	nearest := c.Before.PointNear(old)
	if distance, survives := c.After.PointDistance(c.Before.Points[nearest].ID); survives {
		if areWithin(sameDistance, before, before.KnotDistance(nearest), old) {
			return foundAt(after.Normalize(distance))
		}
	}

	distance, _ := c.After.Follow(c.Before, old)
	followed := foundAt(distance)
	segment := before.PlaceAt(old).Segment
	if followed.shift <= sameSpot || (c.hasMoved(segment) && c.hasMoved(segment+1)) {
		return followed
	}

	// A straight that is made longer or shorter still runs through the spot, at another t or in the next segment.
	for _, step := range []int{0, -1, 1} {
		index := after.PlaceAt(distance).Segment + step
		if after.Closed() {
			index = (index + after.Segments()) % after.Segments()
		}
		if index < 0 || index >= after.Segments() {
			continue
		}
		if nearby := foundAt(after.NearestBetween(position, index, index+1)); nearby.shift <= minShift {
			return nearby
		}
	}
	return followed
}

// follow returns the new distance of a spot. Unaided is where its record would put it if left alone. That stands if
// the rail has moved and it is near enough, so that an offset which someone typed does not gain decimals.
func (c Change) follow(spot found, unaided float64) float64 {
	if spot.shift > sameSpot && areWithin(minShift, c.After.Curve, spot.distance, unaided) {
		return unaided
	}
	return spot.distance
}

// keep is like follow, but on rail that has changed a spot goes wherever its record puts it.
func (c Change) keep(spot found, unaided float64) float64 {
	if spot.shift > minShift {
		return unaided
	}
	return c.follow(spot, unaided)
}

// drags says whether the edit only moves points, this one among them, and a distance is on a segment that ends at it.
func (c Change) drags(point string, old float64) bool {
	index, exists := c.Before.PointIndex(point)
	count := len(c.Before.Points)
	if !exists || count != len(c.After.Points) || !c.hasMoved(index) {
		return false
	}
	segment := c.Before.Curve.PlaceAt(old).Segment
	return segment == index || (segment+1)%count == index
}

func (c Change) hasMoved(oldIndex int) bool {
	old := &c.Before.Points[oldIndex%len(c.Before.Points)]
	index, survives := c.After.PointIndex(old.ID)
	return survives && c.After.Points[index].Position != old.Position
}

func areWithin(tolerance float64, curve *spline.Curve, a, b float64) bool {
	return math.Abs(curve.Span(a, b)) <= tolerance
}

// offsetTo returns the offset that leads from an anchor to a distance. If the one that was typed still does, it stays.
func offsetTo(curve *spline.Curve, anchor, distance, typed float64) float64 {
	if areWithin(sameDistance, curve, curve.Normalize(anchor+typed), distance) {
		return typed
	}
	return rounded(curve.Span(anchor, distance))
}

// rounded drops the noise in a number's last digits.
func rounded(value float64) float64 {
	return math.Round(value*1e6)/1e6 + 0
}

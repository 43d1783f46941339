// Package spline is the geometry of a rail: cubic Hermite segments through
// knots, addressed by true arc length.
//
// A [Curve] never changes, so it is safe to share. Positions at a distance are
// within 0.01 cm of the true ones, and no lookup allocates, but for the first on a vertical segment.
package spline

import "math"

// seamTolerance is how far, in cm, under a loop's length a distance counts as 0.
const seamTolerance = 1e-6

// Curve is a baked [Shape].
type Curve struct {
	knots     int
	closed    bool
	smoothing Smoothing
	// origin is where the first knot is, which a curve with no segment needs.
	origin Vec3

	segments      []*segment
	segmentLookup segmentLookup
	index         *node
	// ends are the tangents that no segment holds: the first knot's arrive and the last one's leave.
	ends        tangents
	headingList headingList
}

// Place is a spot on a curve: a segment, and a parameter in [0, 1] along it.
type Place struct {
	Segment int
	T       float64
}

// Length returns the arc length of the whole curve, 0 with fewer than two knots.
func (c *Curve) Length() float64 {
	return c.segmentLookup.length
}

// Closed says whether the curve is a loop.
func (c *Curve) Closed() bool {
	return c.closed
}

// Segments returns the number of segments. Segment i leaves knot i.
func (c *Curve) Segments() int {
	return len(c.segments)
}

// KnotDistance returns the distance of a knot from the first one. On a loop,
// the index after the last knot gives the length.
func (c *Curve) KnotDistance(knot int) float64 {
	return c.segmentLookup.starts[knot]
}

// Tangents returns the tangents with which the curve arrives at a knot and leaves it.
func (c *Curve) Tangents(knot int) (arrive, leave Vec3) {
	arrive, leave = c.ends.arrive, c.ends.leave
	if knot > 0 {
		arrive = c.segments[knot-1].source.arrive
	}
	if knot < len(c.segments) {
		leave = c.segments[knot].source.leave
	}
	return arrive, leave
}

// Normalize clamps a distance to the ends of an open curve, or wraps it into
// [0, length) on a loop.
func (c *Curve) Normalize(distance float64) float64 {
	length := c.segmentLookup.length
	switch {
	case distance >= 0 && distance < length-seamTolerance:
		return distance
	case !c.closed || length == 0:
		return min(max(distance, 0), length)
	}

	wrapped := math.Mod(distance, length)
	if wrapped < 0 {
		wrapped += length
	}
	if wrapped >= length-seamTolerance {
		return 0
	}
	return wrapped
}

// Span returns the signed distance from one spot to another: on a loop, the shorter way round.
func (c *Curve) Span(from, to float64) float64 {
	if c.closed && c.segmentLookup.length > 0 {
		return math.Remainder(to-from, c.segmentLookup.length)
	}
	return to - from
}

// PlaceAt returns the place at a distance, which it normalizes first.
func (c *Curve) PlaceAt(distance float64) Place {
	if len(c.segments) == 0 {
		return Place{}
	}
	distance = c.Normalize(distance)
	i := c.segmentLookup.segmentAt(distance)
	return Place{Segment: i, T: c.segments[i].parameterAt(distance - c.segmentLookup.starts[i])}
}

// DistanceOf returns the normalized distance of a place.
func (c *Curve) DistanceOf(place Place) float64 {
	if len(c.segments) == 0 {
		return 0
	}
	return c.Normalize(c.segmentLookup.starts[place.Segment] + c.segments[place.Segment].distanceAt(place.T))
}

// PositionAt returns the position at a distance, which it normalizes first.
// A curve with one knot is at that knot, and one with none at the origin.
func (c *Curve) PositionAt(distance float64) Vec3 {
	return c.positionOf(c.PlaceAt(distance))
}

func (c *Curve) positionOf(place Place) Vec3 {
	if len(c.segments) == 0 {
		return c.origin
	}
	return c.segments[place.Segment].cubic.position(place.T)
}

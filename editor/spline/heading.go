package spline

import "math"

// levelTolerance is the level part of a unit direction under which it counts as vertical.
const levelTolerance = 1e-6

// Level returns the unit vector along the level part of v, and false if v is
// vertical or zero.
func (v Vec3) Level() (Vec3, bool) {
	level := math.Hypot(v.X, v.Y)
	if level <= levelTolerance*math.Abs(v.Z) || level < levelTolerance {
		return Vec3{}, false
	}
	return Vec3{X: v.X / level, Y: v.Y / level}, true
}

// HeadingAt returns the level unit vector along the curve at a distance. Where
// the curve is vertical, it is that of the nearest part that is not, else +X.
func (c *Curve) HeadingAt(distance float64) Vec3 {
	if len(c.segments) == 0 {
		return Vec3{X: 1}
	}

	place := c.PlaceAt(distance)
	if heading, ok := c.segments[place.Segment].headingNear(place.T); ok {
		return heading
	}

	// Walk outwards, always on the side that is nearer.
	distance = c.Normalize(distance)
	behind, behindGap := place.Segment-1, distance-c.ruler.starts[place.Segment]
	ahead, aheadGap := place.Segment+1, c.ruler.starts[place.Segment+1]-distance
	for range len(c.segments) - 1 {
		var next *segment
		var nearEnd float64
		if c.shape.hasSegment(behind) && (behindGap <= aheadGap || !c.shape.hasSegment(ahead)) {
			next, nearEnd = c.segments[c.shape.wrap(behind)], 1
			behind, behindGap = behind-1, behindGap+next.length
		} else {
			next, nearEnd = c.segments[c.shape.wrap(ahead)], 0
			ahead, aheadGap = ahead+1, aheadGap+next.length
		}
		if heading, ok := next.headingNear(nearEnd); ok {
			return heading
		}
	}
	return Vec3{X: 1}
}

// headingNear looks at t and then ever further from it. A cubic that is
// vertical at all of these is vertical throughout.
func (s *segment) headingNear(t float64) (Vec3, bool) {
	for _, step := range [...]float64{0, -0.01, 0.01, -0.1, 0.1, -0.5, 0.5} {
		if heading, ok := s.cubic.velocity(min(max(t+step, 0), 1)).Level(); ok {
			return heading, true
		}
	}
	return Vec3{}, false
}

package spline

import (
	"math"
	"sort"
	"sync"
)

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

	distance = c.Normalize(distance)
	c.headingList.once.Do(c.listHeaded)
	behind, behindGap := c.headedBehind(place.Segment, distance)
	ahead, aheadGap := c.headedAhead(place.Segment, distance)

	switch {
	case math.IsInf(min(behindGap, aheadGap), 1):
		return Vec3{X: 1}
	case behindGap <= aheadGap:
		return behind
	default:
		return ahead
	}
}

// headingList lists the ends of segments that have a heading, so that a long vertical stretch need not be walked.
// Few curves have any such stretch, so it is made when it is first needed.
type headingList struct {
	once         sync.Once
	starts, ends []segmentHeading
}

type segmentHeading struct {
	segment int
	heading Vec3
}

func (c *Curve) listHeaded() {
	for i, segment := range c.segments {
		if heading, ok := segment.headingNear(0); ok {
			c.headingList.starts = append(c.headingList.starts, segmentHeading{i, heading})
		}
		if heading, ok := segment.headingNear(1); ok {
			c.headingList.ends = append(c.headingList.ends, segmentHeading{i, heading})
		}
	}
}

// headedBehind returns the last heading before a segment, and how far it is from a distance: infinity if there is none.
func (c *Curve) headedBehind(segment int, distance float64) (heading Vec3, gap float64) {
	ends := c.headingList.ends
	i := sort.Search(len(ends), func(i int) bool { return ends[i].segment >= segment }) - 1
	if i < 0 && c.Closed() {
		i, distance = len(ends)-1, distance+c.Length()
	}
	if i < 0 {
		return Vec3{}, math.Inf(1)
	}
	return ends[i].heading, distance - c.KnotDistance(ends[i].segment+1)
}

// headedAhead is the same for the first heading after it.
func (c *Curve) headedAhead(segment int, distance float64) (heading Vec3, gap float64) {
	starts := c.headingList.starts
	i := sort.Search(len(starts), func(i int) bool { return starts[i].segment > segment })
	if i == len(starts) && c.Closed() {
		i, distance = 0, distance-c.Length()
	}
	if i == len(starts) {
		return Vec3{}, math.Inf(1)
	}
	return starts[i].heading, c.KnotDistance(starts[i].segment) - distance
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

package spline

import "slices"

// Bake prepares a curve.
func Bake(shape Shape) *Curve {
	return new(Curve).Rebake(shape)
}

// Rebake returns what [Bake] would for the shape, but bakes only the segments
// that differ from this curve's. It returns c itself if none does.
func (c *Curve) Rebake(shape Shape) *Curve {
	next := &Curve{
		knots: len(shape.Knots), closed: shape.Closed, smoothing: shape.Smoothing,
		segments: make([]*segment, shape.SegmentCount()),
	}
	tangentsOf := shape.solver()
	reuse := c.segmentFinder(len(next.segments))

	for i := range next.segments {
		end := shape.wrap(i + 1)
		source := hermite{
			start:  shape.Knots[i].Position,
			leave:  tangentsOf(i).leave,
			end:    shape.Knots[end].Position,
			arrive: tangentsOf(end).arrive,
		}
		next.segments[i] = reuse(i, source)
		if next.segments[i] == nil {
			next.segments[i] = bakeSegment(source)
		}
	}

	if last := len(shape.Knots) - 1; last >= 0 {
		next.origin = shape.Knots[0].Position
		next.ends = tangents{arrive: tangentsOf(0).arrive, leave: tangentsOf(last).leave}
	}
	return next.finish(c)
}

// RebakeAround is [Curve.Rebake] for a shape that differs from this curve's only in
// the knots at some indices. knotAt gives any knot of the new shape. Unless the
// smoothing is natural, it is asked only for the neighbours of those.
func (c *Curve) RebakeAround(altered []int, knotAt func(int) Knot) *Curve {
	// Each altered knot has four segments worked out again, so for many it is less work to go over all of them once.
	if c.smoothing == SmoothingNatural || 4*len(altered) >= len(c.segments) {
		return c.Rebake(c.shapeOf(0, c.knots, c.closed, knotAt))
	}

	next := &Curve{knots: c.knots, closed: c.closed, smoothing: c.smoothing, segments: slices.Clone(c.segments)}
	for _, knot := range altered {
		// A knot sets its neighbours' tangents, and so two segments on each side.
		for i := knot - 2; i <= knot+1; i++ {
			if c.closed || i >= 0 && i < len(c.segments) {
				next.bakeAgain(c.wrap(i), knotAt)
			}
		}
	}

	next.origin = knotAt(0).Position
	next.ends = tangents{arrive: c.localTangents(0, knotAt).arrive, leave: c.localTangents(c.knots-1, knotAt).leave}
	return next.finish(c)
}

func (c *Curve) bakeAgain(segment int, knotAt func(int) Knot) {
	end := c.wrap(segment + 1)
	source := hermite{
		start:  knotAt(segment).Position,
		leave:  c.localTangents(segment, knotAt).leave,
		end:    knotAt(end).Position,
		arrive: c.localTangents(end, knotAt).arrive,
	}
	if c.segments[segment].source != source {
		c.segments[segment] = bakeSegment(source)
	}
}

// localTangents works them out on a shape of just the knot and its neighbours.
func (c *Curve) localTangents(knot int, knotAt func(int) Knot) tangents {
	first, end := knot-1, knot+2
	if !c.closed {
		first, end = max(first, 0), min(end, c.knots)
	}
	neighbourhood := c.shapeOf(first, end, false, knotAt)
	return neighbourhood.localTangents(knot - first)
}

func (c *Curve) shapeOf(first, end int, closed bool, knotAt func(int) Knot) Shape {
	shape := Shape{Knots: make([]Knot, end-first), Closed: closed, Smoothing: c.smoothing}
	for i := range shape.Knots {
		shape.Knots[i] = knotAt(c.wrap(first + i))
	}
	return shape
}

// wrap maps an index a little before the first knot, or after the last, round the loop.
func (c *Curve) wrap(knot int) int {
	return (knot + c.knots) % c.knots
}

// finish gives a curve that has its segments the rest of what it needs, or returns the previous one if that is the same.
func (c *Curve) finish(previous *Curve) *Curve {
	sameFrame := c.knots == previous.knots && c.closed == previous.closed && c.smoothing == previous.smoothing
	sameEnds := c.origin == previous.origin && c.ends == previous.ends
	if c.knots > 0 && sameFrame && sameEnds && slices.Equal(c.segments, previous.segments) {
		return previous
	}

	c.segmentLookup = newSegmentLookup(c.segments)
	c.index = c.buildIndex(previous)
	return c
}

// segmentFinder returns a function that finds an old segment baked from the
// same source, or nil. Only when the count changes can segments have shifted.
func (c *Curve) segmentFinder(count int) func(i int, source hermite) *segment {
	if count == len(c.segments) {
		return func(i int, source hermite) *segment {
			if c.segments[i].source == source {
				return c.segments[i]
			}
			return nil
		}
	}

	bySource := make(map[hermite]*segment, len(c.segments))
	for _, old := range c.segments {
		bySource[old.source] = old
	}
	return func(_ int, source hermite) *segment { return bySource[source] }
}

package spline

// Bake prepares a curve. The curve keeps shape.Knots: do not change them afterwards.
func Bake(shape Shape) *Curve {
	return new(Curve).Rebake(shape)
}

// Rebake returns what [Bake] would for the shape, but bakes only the segments
// that differ from this curve's. It returns c itself if the shape is the same.
func (c *Curve) Rebake(shape Shape) *Curve {
	touched, aligned := c.touchedSegments(shape)
	if aligned && touched == nil {
		return c
	}

	next := &Curve{shape: shape, segments: make([]*segment, shape.SegmentCount())}
	tangentsOf := shape.solver()
	reuse := c.segmentFinder(len(next.segments))

	for i := range next.segments {
		if aligned && !touched[i] {
			next.segments[i] = c.segments[i]
			continue
		}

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
		next.ends = tangents{arrive: tangentsOf(0).arrive, leave: tangentsOf(last).leave}
	}
	next.ruler = newRuler(next.segments)
	next.index = next.buildIndex(c)
	return next
}

// touchedSegments marks the segments that a new shape may have altered, or
// returns nil if it alters nothing. Two shapes are aligned when their
// segments correspond by index.
func (c *Curve) touchedSegments(shape Shape) (touched []bool, aligned bool) {
	old := &c.shape
	count := len(shape.Knots)
	if count == 0 || count != len(old.Knots) || shape.Closed != old.Closed || shape.Smoothing != old.Smoothing {
		return nil, false
	}

	for i := range shape.Knots {
		if shape.Knots[i] == old.Knots[i] {
			continue
		}
		if shape.Smoothing == SmoothingNatural {
			return nil, false
		}
		if touched == nil {
			touched = make([]bool, count)
		}
		// A knot sets its neighbours' tangents, and so two segments on each side.
		for segment := i - 2; segment <= i+1; segment++ {
			touched[(segment+2*count)%count] = true
		}
	}
	return touched, true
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

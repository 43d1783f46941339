package spline

import "slices"

// leafSegments is the most segments that a leaf of the index holds.
const leafSegments = 4

// node is a bounding box round a run of segments. Neighbours along a curve are
// neighbours in space, so halving the run makes a good tree with no sorting.
type node struct {
	bounds      Box
	first, end  int
	left, right *node // nil in a leaf
}

// buildIndex shares with the previous curve each subtree whose segments are the same.
func (c *Curve) buildIndex(previous *Curve) *node {
	if len(c.segments) == 0 {
		return nil
	}
	if len(c.segments) != len(previous.segments) {
		return c.buildNode(0, len(c.segments), previous, nil)
	}
	return c.buildNode(0, len(c.segments), previous, previous.index)
}

func (c *Curve) buildNode(first, end int, previous *Curve, old *node) *node {
	if old != nil && slices.Equal(c.segments[first:end], previous.segments[first:end]) {
		return old
	}

	built := &node{first: first, end: end}
	if end-first <= leafSegments {
		built.bounds = c.segments[first].bounds
		for _, s := range c.segments[first+1 : end] {
			built.bounds = built.bounds.Union(s.bounds)
		}
		return built
	}

	var oldLeft, oldRight *node
	if old != nil {
		oldLeft, oldRight = old.left, old.right
	}
	middle := (first + end) / 2
	built.left = c.buildNode(first, middle, previous, oldLeft)
	built.right = c.buildNode(middle, end, previous, oldRight)
	built.bounds = built.left.bounds.Union(built.right.bounds)
	return built
}

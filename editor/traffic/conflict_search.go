package traffic

import (
	"math"
	"slices"

	"github.com/monorail/monorail/editor/spline"
)

// pairSearch descends two trees of envelopes together.
type pairSearch struct {
	meetings    [][2]float64
	isSameTrack bool
	// body bounds how far apart two spots can be whose bodies touch, on straight rail. Spots that are less than
	// sameRail apart along the rail are no conflict: the trains' separation keeps them apart.
	body, sameRail   float64
	tests, testLimit int

	earlier earlierSearch
}

// searchPair is given what was found before an edit, which may be zero.
func searchPair(a, b *envelope, meetings [][2]float64, before pairConflicts, testLimit int) pairConflicts {
	both := a.gauge.with(*b.gauge)
	s := pairSearch{meetings: meetings, isSameTrack: a == b, body: 2*both.halfWidth + both.height + conflictStep, testLimit: testLimit}
	s.sameRail = both.wagonLength + 2*s.body
	curves := [2]*spline.Curve{a.curve, b.curve}
	s.earlier = newEarlierSearch(before, curves, s.sameRail)

	found := s.search(a, b)
	// Joining a fresh search's again could merge more of them than its twin does.
	if len(s.earlier.found) > 0 {
		found = joined(s.earlier.found, found)
	}
	return pairConflicts{curves: curves, meetings: meetings, found: found, tests: s.tests}
}

// search is given the lower of two envelopes of one track first.
func (s *pairSearch) search(a, b *envelope) []overlap {
	pair := overlap{a.Interval, b.Interval}
	if s.tests++; s.earlier.rulesOut(pair) || !a.touches(b) || s.areOneRail(a, b) {
		return nil
	}

	switch {
	case a.isLeaf() && b.isLeaf() || s.tests >= s.testLimit:
		return []overlap{pair}
	case a == b:
		low, high := a.split()
		return joined(joined(s.search(low, low), s.search(low, high)), s.search(high, high))
	case a.length() >= b.length():
		low, high := a.split()
		return joined(s.search(low, b), s.search(high, b))
	default:
		low, high := b.split()
		return joined(s.search(a, low), s.search(a, high))
	}
}

// areOneRail says whether two envelopes touch only where one leads into the other.
func (s *pairSearch) areOneRail(a, b *envelope) bool {
	if s.isSameTrack {
		// A straight line from any spot of one to any of the other is no longer than this.
		maxChord := a.length() + b.length() + a.gauge.wagonLength + a.a.Sub(b.a).Length()
		if s.isTaut(a.curve, a.From, b.To, maxChord) || a.curve.Closed() && s.isTaut(a.curve, b.From, a.To+a.curve.Length(), maxChord) {
			return true
		}
	}
	return a.isLeaf() && b.isLeaf() && slices.ContainsFunc(s.meetings, func(meeting [2]float64) bool {
		fromA, fromB := a.curve.Span(meeting[0], (a.From+a.To)/2), b.curve.Span(meeting[1], (b.From+b.To)/2)
		return fromA*fromB <= 0 && math.Abs(fromA)+math.Abs(fromB) < s.sameRail
	})
}

// isTaut says whether some rail is too short, or too nearly straight, to come back on itself. A bound on its chord spares most lookups.
func (s *pairSearch) isTaut(curve *spline.Curve, from, to, maxChord float64) bool {
	length := to - from
	return length < s.sameRail || length-maxChord < s.body && length-curve.PositionAt(to).Sub(curve.PositionAt(from)).Length() < s.body
}

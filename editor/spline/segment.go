package spline

import (
	"math"
	"sort"
)

const (
	// fitTolerance is how far, in cm, a span may misplace a distance.
	fitTolerance = 0.001
	// maxSplits bounds the halving towards a cusp, where no polynomial fits.
	maxSplits = 40
)

// segment is the baked curve between two knots. It never changes once baked,
// so a curve shares it with the curves that are rebuilt from it.
type segment struct {
	cubic  cubic
	spans  []span
	length float64
	bounds Box
	source hermite
}

// span is a stretch of a segment over which the parameter is a quintic in the
// distance. A lookup is therefore one polynomial, with no iteration.
type span struct {
	start     float64    // distance from the segment's start
	perLength float64    // 1 / the span's length
	terms     [6]float64 // of t, by rising power of the fraction of the span's length
}

func bakeSegment(source hermite) *segment {
	baked := &segment{source: source, cubic: source.cubic(), bounds: source.bounds()}
	baked.spans = make([]span, 0, 8)
	baked.fit(baked.cubic.inverseAt(0), baked.cubic.inverseAt(1), 0)
	return baked
}

// fit appends spans that cover the stretch, halving it until each is within
// fitTolerance.
func (s *segment) fit(from, to inverse, splits int) {
	middle := s.cubic.inverseAt((from.t + to.t) / 2)
	firstHalf := s.cubic.arcLength(from.t, middle.t)
	length := firstHalf + s.cubic.arcLength(middle.t, to.t)

	next := span{start: s.length}
	if length <= fitTolerance || splits == maxSplits {
		next.terms = [6]float64{from.t, to.t - from.t}
	} else {
		next.terms = quinticThrough(from, to, length)
		if !next.matches(middle, firstHalf/length, length) {
			s.fit(from, middle, splits+1)
			s.fit(middle, to, splits+1)
			return
		}
	}

	if length > 0 {
		next.perLength = 1 / length
	}
	s.spans = append(s.spans, next)
	s.length += length
}

// inverse is the parameter as a function of distance, at one spot.
type inverse struct {
	t, slope, bend float64 // t, dt/ds and d²t/ds²; the last two are not finite at a cusp
}

func (p *cubic) inverseAt(t float64) inverse {
	velocity := p.velocity(t)
	slope := 1 / velocity.Length()
	slopeSquared := slope * slope
	return inverse{t: t, slope: slope, bend: -velocity.Dot(p.acceleration(t)) * slopeSquared * slopeSquared}
}

// quinticThrough matches the value and both derivatives at each end of a span.
func quinticThrough(from, to inverse, length float64) [6]float64 {
	linear := from.slope * length
	quadratic := from.bend * length * length / 2

	// What the first three terms leave for the last three to make up at the far end.
	value := to.t - from.t - linear - quadratic
	slope := to.slope*length - linear - 2*quadratic
	bend := to.bend*length*length - 2*quadratic

	return [6]float64{
		from.t,
		linear,
		quadratic,
		10*value - 4*slope + bend/2,
		-15*value + 7*slope - bend,
		6*value - 3*slope + bend/2,
	}
}

// matches tests a span near its middle, where the error of a Hermite fit peaks.
// The slope is tested too, since on a symmetric stretch the error crosses zero
// just there. A fit that is not finite fails both comparisons.
func (s *span) matches(truth inverse, fraction, length float64) bool {
	k := &s.terms
	slope := k[1] + fraction*(2*k[2]+fraction*(3*k[3]+fraction*(4*k[4]+fraction*5*k[5])))

	valueError := math.Abs(s.parameter(fraction)-truth.t) / truth.slope
	slopeError := math.Abs(slope/truth.slope-length) / 4
	return valueError <= fitTolerance && slopeError <= fitTolerance
}

func (s *span) parameter(fraction float64) float64 {
	k := &s.terms
	return k[0] + fraction*(k[1]+fraction*(k[2]+fraction*(k[3]+fraction*(k[4]+fraction*k[5]))))
}

// parameterAt returns the t that lies a distance from the segment's start.
func (s *segment) parameterAt(distance float64) float64 {
	low, high := 0, len(s.spans)-1
	for low < high {
		middle := (low + high + 1) >> 1
		if s.spans[middle].start <= distance {
			low = middle
		} else {
			high = middle - 1
		}
	}
	found := &s.spans[low]
	return found.parameter((distance - found.start) * found.perLength)
}

// distanceAt returns the arc length from the segment's start to t.
func (s *segment) distanceAt(t float64) float64 {
	if t >= 1 {
		return s.length
	}
	next := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].terms[0] > t })
	found := &s.spans[max(next-1, 0)]
	return found.start + s.cubic.arcLength(found.terms[0], t)
}

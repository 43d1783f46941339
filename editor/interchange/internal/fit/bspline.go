package fit

import (
	"sort"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/monorail/monorail/editor/spline"
)

// bSpline is a fitted spline, held as the Bézier points of each span between two breaks.
type bSpline struct {
	breaks []float64
	spans  [][4]spline.Vec3
	// last is where locate looks first, since samples come in order.
	last int
}

func (b *bSpline) locate(along float64) (span int, t float64) {
	if along < b.breaks[b.last] || along > b.breaks[b.last+1] {
		b.last = sort.SearchFloat64s(b.breaks[1:len(b.breaks)-1], along)
	}
	return b.last, (along - b.breaks[b.last]) / (b.breaks[b.last+1] - b.breaks[b.last])
}

func (b *bSpline) at(span int, t float64) spline.Vec3 {
	return bernstein(t).of(b.spans[span])
}

func (b *bSpline) knots(origin spline.Vec3, closed bool) []spline.Knot {
	knots := make([]spline.Knot, len(b.spans)+1)
	for i, span := range b.spans {
		knots[i].Position, knots[i].Leave = span[0].Add(origin), span[1].Sub(span[0]).Scale(3)
		knots[i+1].Position, knots[i+1].Arrive = span[3].Add(origin), span[3].Sub(span[2]).Scale(3)
		knots[i].Type, knots[i+1].Type = spline.KnotCustom, spline.KnotCustom
	}
	first, last := &knots[0], &knots[len(b.spans)]
	if closed {
		first.Arrive = last.Arrive
		return knots[:len(b.spans)]
	}
	first.Arrive, last.Leave = first.Leave, last.Arrive
	return knots
}

// weights mix four points.
type weights [4]float64

func bernstein(t float64) weights {
	s := 1 - t
	return weights{s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t}
}

func (w weights) of(points [4]spline.Vec3) spline.Vec3 {
	return points[0].Scale(w[0]).Add(points[1].Scale(w[1])).Add(points[2].Scale(w[2])).Add(points[3].Scale(w[3]))
}

// through returns the weights of control points that give the same mix of Bézier points.
func (w weights) through(bezier *[4]weights) (mixed weights) {
	for point, share := range w {
		for control := range mixed {
			mixed[control] += share * bezier[point][control]
		}
	}
	return mixed
}

func (w weights) towards(other weights, share float64) weights {
	return weights{1 - share, share}.through(&[4]weights{w, other})
}

// bezierOf returns each of a span's Bézier points as a mix of its four control points, by inserting its end knots.
func bezierOf(breaks []float64, span int, closed bool) [4]weights {
	spans := len(breaks) - 1
	knot := func(offset int) float64 {
		i := span + offset
		if !closed {
			return breaks[max(0, min(i, spans))]
		}
		laps := (i+spans)/spans - 1
		return breaks[i-laps*spans] + float64(laps)*breaks[spans]
	}
	share := func(at, from, to int) float64 { return (knot(at) - knot(from)) / (knot(to) - knot(from)) }

	p := [4]weights{{0: 1}, {1: 1}, {2: 1}, {3: 1}}
	before, after := p[0].towards(p[1], share(0, -2, 1)), p[2].towards(p[3], share(1, 0, 3))
	leave, arrive := p[1].towards(p[2], share(0, -1, 2)), p[1].towards(p[2], share(1, -1, 2))
	return [4]weights{before.towards(leave, share(0, -1, 1)), leave, arrive, arrive.towards(after, share(1, 0, 2))}
}

// The weights of an open line's ends, and of a span's bending, beside a sample's weight of 1.
// The bending matters only where a span has too few samples.
const (
	endWeight     = 1e5
	bendingWeight = 1e-4
)

// leastSquares returns the spline with these breaks that comes nearest to the samples.
func leastSquares(s *samples, breaks []float64, closed bool) (*bSpline, bool) {
	fitted := &bSpline{breaks: breaks, spans: make([][4]spline.Vec3, len(breaks)-1)}
	system := newSystem(len(fitted.spans), closed)
	beziers := make([][4]weights, len(fitted.spans))
	for span := range beziers {
		beziers[span] = bezierOf(breaks, span, closed)
		system.add(span, weights{1, -2, 1, 0}.through(&beziers[span]), spline.Vec3{}, bendingWeight)
		system.add(span, weights{0, 1, -2, 1}.through(&beziers[span]), spline.Vec3{}, bendingWeight)
	}
	for i, sample := range s.all {
		weight := 1.0
		if !closed && (i == 0 || i == len(s.all)-1) {
			weight = endWeight
		}
		span, t := fitted.locate(sample.along)
		system.add(span, bernstein(t).through(&beziers[span]), sample.position, weight)
	}

	solved := system.solve()
	for span := 0; solved && span < len(beziers); span++ {
		var controls [4]spline.Vec3
		for i, row := range system.rowsOf(span) {
			controls[i] = spline.Vec3{X: system.targets[3*row], Y: system.targets[3*row+1], Z: system.targets[3*row+2]}
		}
		for point, mix := range beziers[span] {
			fitted.spans[span][point] = mix.of(controls)
		}
	}
	return fitted, solved
}

// system is the normal equations, with a row for each control point.
type system struct {
	size, width int
	closed      bool
	// band has each row from its diagonal on, and targets each row's three coordinates.
	band, targets []float64
}

func newSystem(spans int, closed bool) *system {
	s := &system{size: spans + 3, width: 3, closed: closed}
	if closed {
		s.size, s.width = spans, min(6, spans-1)
	}
	s.band, s.targets = make([]float64, s.size*(s.width+1)), make([]float64, s.size*3)
	return s
}

// rowsOf takes a loop's control points from both ends in turn, which keeps neighbours across its seam within the band.
func (s *system) rowsOf(span int) (rows [4]int) {
	for i := range rows {
		control := (span + i) % s.size
		switch {
		case !s.closed:
			rows[i] = control
		case 2*control < s.size:
			rows[i] = 2 * control
		default:
			rows[i] = 2*(s.size-control) - 1
		}
	}
	return rows
}

// add asks that a mix of a span's control points be near a target.
func (s *system) add(span int, mix weights, target spline.Vec3, weight float64) {
	rows := s.rowsOf(span)
	for i, row := range rows {
		share := weight * mix[i]
		s.targets[3*row] += share * target.X
		s.targets[3*row+1] += share * target.Y
		s.targets[3*row+2] += share * target.Z
		for j, column := range rows {
			if column >= row {
				s.band[row*(s.width+1)+column-row] += share * mix[j]
			}
		}
	}
}

// solve turns each row of targets into its control point. It calls LAPACK itself, because gonum's BandCholesky
// also estimates the condition number, which takes time by the square of the size.
func (s *system) solve() bool {
	matrix := blas64.SymmetricBand{Uplo: blas.Upper, N: s.size, K: s.width, Stride: s.width + 1, Data: s.band}
	factor, solved := lapack64.Pbtrf(matrix)
	if solved {
		lapack64.Pbtrs(factor, blas64.General{Rows: s.size, Cols: 3, Stride: 3, Data: s.targets})
	}
	return solved
}

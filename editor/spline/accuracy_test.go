package spline

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestParabolaHasItsClosedFormLength(t *testing.T) {
	// (k·u, k·u²) for u in [0, 1].
	const k = 10_000
	curve := Bake(oneSegment(Vec3{}, Vec3{k, 0, 0}, Vec3{k, k, 0}, Vec3{k, 2 * k, 0}))
	lengthTo := func(u float64) float64 { return k * (2*u*math.Sqrt(1+4*u*u) + math.Asinh(2*u)) / 4 }

	expectNear(t, "length", curve.Length(), lengthTo(1), 1e-6)
	for i := range 101 {
		u := float64(i) / 100
		expectAt(t, "position", curve.PositionAt(lengthTo(u)), Vec3{k * u, k * u * u, 0}, accuracy)
	}
}

func TestCuspHasItsClosedFormLength(t *testing.T) {
	// The semicubical parabola (k·u², k·u³) stops dead at u = 0.
	const k = 10_000
	position := func(u float64) Vec3 { return Vec3{k * u * u, k * u * u * u, 0} }
	velocity := func(u float64) Vec3 { return Vec3{2 * k * u, 3 * k * u * u, 0} }
	fromCusp := func(u float64) float64 { return math.Copysign(k*(math.Pow(4+9*u*u, 1.5)-8)/27, u) }

	for _, first := range []float64{0, -1e-4, -0.01, -0.3, -1} {
		width := 1 - first
		curve := Bake(oneSegment(position(first), velocity(first).Scale(width), position(1), velocity(1).Scale(width)))

		expectNear(t, "length", curve.Length(), fromCusp(1)-fromCusp(first), 1e-3)
		for i := range 201 {
			u := first + width*float64(i)/200
			expectAt(t, "position", curve.PositionAt(fromCusp(u)-fromCusp(first)), position(u), accuracy)
		}
	}
}

func TestPositionsAgreeWithDenseQuadrature(t *testing.T) {
	for name, place := range map[string]struct {
		size   float64
		origin Vec3
	}{
		"tiny":                {size: 1},
		"ordinary":            {size: 20_000},
		"far from the origin": {size: 20_000, origin: Vec3{1e9 - 20_000, 20_000 - 1e9, 1e9 - 20_000}},
		"as large as allowed": {size: 1e9},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			shape := drawShape(t, 2, place.size)
			for i := range shape.Knots {
				shape.Knots[i].Position = shape.Knots[i].Position.Add(place.origin)
			}
			expectTrueArcLength(t, Bake(shape))
		}))
	}
}

func expectTrueArcLength(t rapid.TB, curve *Curve) {
	const samples = 23
	distance := 0.0
	for i := range curve.Segments() {
		truth := bezierOf(curve, i)
		expectNear(t, "knot distance", curve.KnotDistance(i), distance, accuracy)
		for sample := range samples {
			from, to := float64(sample)/samples, float64(sample+1)/samples
			distance += truth.arcLength(from, to)
			expectAt(t, "position", curve.PositionAt(distance), truth.position(to), accuracy)
			expectAt(t, "place", curve.PositionAt(curve.DistanceOf(Place{i, to})), truth.position(to), accuracy)
		}
	}
	expectNear(t, "length", curve.Length(), distance, accuracy)
}

// bezier is a segment in another form, so that the tests share no formula with the package.
type bezier [4]Vec3

func bezierOf(curve *Curve, segment int) bezier {
	next := (segment + 1) % curve.knots
	start, end := curve.segments[segment].source.start, curve.segments[segment].source.end
	_, leave := curve.Tangents(segment)
	arrive, _ := curve.Tangents(next)
	return bezier{start, start.Add(leave.Scale(1.0 / 3)), end.Sub(arrive.Scale(1.0 / 3)), end}
}

func (b bezier) position(t float64) Vec3 {
	u := 1 - t
	return b[0].Scale(u * u * u).Add(b[1].Scale(3 * u * u * t)).Add(b[2].Scale(3 * u * t * t)).Add(b[3].Scale(t * t * t))
}

func (b bezier) speed(t float64) float64 {
	u := 1 - t
	first, second, third := b[1].Sub(b[0]), b[2].Sub(b[1]), b[3].Sub(b[2])
	return 3 * first.Scale(u*u).Add(second.Scale(2*u*t)).Add(third.Scale(t*t)).Length()
}

// arcLength is Simpson's rule, halved until that makes no difference.
func (b bezier) arcLength(from, to float64) float64 {
	simpson := func(from, to float64) float64 {
		return (to - from) * (b.speed(from) + 4*b.speed((from+to)/2) + b.speed(to)) / 6
	}
	middle := (from + to) / 2
	coarse, fine := simpson(from, to), simpson(from, middle)+simpson(middle, to)
	if math.Abs(fine-coarse) < 1e-5 {
		return fine + (fine-coarse)/15
	}
	return b.arcLength(from, middle) + b.arcLength(middle, to)
}

func TestCurvatureAtACuspIsThatOfOneCentimetre(t *testing.T) {
	curve := Bake(oneSegment(Vec3{}, Vec3{}, Vec3{1000, 1000, 0}, Vec3{2000, 3000, 0}))
	expectNear(t, "curvature", curve.FrameAt(0).Curvature.Length(), 1, 1e-9)
}

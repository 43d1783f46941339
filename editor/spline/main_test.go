package spline

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/monorail/monorail/editor/internal/seeded"
)

func TestMain(m *testing.M) {
	seeded.Run(m)
}

// accuracy is what the package promises, in cm.
const accuracy = 0.01

var smoothings = []Smoothing{SmoothingUniform, SmoothingCentripetal, SmoothingNatural}

func through(positions ...Vec3) Shape {
	shape := Shape{Smoothing: SmoothingUniform}
	for _, position := range positions {
		shape.Knots = append(shape.Knots, Knot{Position: position})
	}
	return shape
}

func polyline(positions ...Vec3) Shape {
	shape := through(positions...)
	for i := range shape.Knots {
		shape.Knots[i].Type = KnotLinear
	}
	return shape
}

func loop(shape Shape) Shape {
	shape.Closed = true
	return shape
}

func oneSegment(start, leave, end, arrive Vec3) Shape {
	return Shape{Knots: []Knot{
		{Position: start, Type: KnotCustom, Leave: leave},
		{Position: end, Type: KnotCustom, Arrive: arrive},
	}}
}

// winding is a long, level line.
func winding(knots int, smoothing Smoothing) Shape {
	shape := Shape{Smoothing: smoothing}
	for i := range knots {
		step := float64(i)
		position := Vec3{4000*step + 7, 3000*math.Sin(step) + 9000, 1000}
		shape.Knots = append(shape.Knots, Knot{Position: position})
	}
	return shape
}

// drawVector draws from a coarse grid half of the time, which makes coincident
// knots, cusps, vertical segments and exact ties common.
func drawVector(t *rapid.T, size float64) Vec3 {
	steps := rapid.SampledFrom([]int{1, 1000}).Draw(t, "steps")
	coordinate := func() float64 {
		return size * float64(rapid.IntRange(-steps, steps).Draw(t, "coordinate")) / float64(steps)
	}
	return Vec3{coordinate(), coordinate(), coordinate()}
}

func drawKnot(t *rapid.T, size float64) Knot {
	knot := Knot{Position: drawVector(t, size)}
	knot.Type = rapid.SampledFrom([]KnotType{KnotCurve, KnotCurve, KnotLinear, KnotCustom}).Draw(t, "type")
	if knot.Type == KnotCustom {
		knot.Arrive, knot.Leave = drawVector(t, size), drawVector(t, size)
	}
	return knot
}

func drawShape(t *rapid.T, minKnots int, size float64) Shape {
	shape := Shape{Closed: rapid.Bool().Draw(t, "closed"), Smoothing: rapid.SampledFrom(smoothings).Draw(t, "smoothing")}
	for range rapid.IntRange(minKnots, 12).Draw(t, "knots") {
		shape.Knots = append(shape.Knots, drawKnot(t, size))
	}
	return shape
}

// expectNear fails on NaN too.
func expectNear(t rapid.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if near := math.Abs(got-want) <= tolerance; !near {
		t.Fatalf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func expectAt(t rapid.TB, what string, got, want Vec3, tolerance float64) {
	t.Helper()
	if near := got.Sub(want).Length() <= tolerance; !near {
		t.Fatalf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

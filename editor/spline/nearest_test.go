package spline

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestNoSampleIsNearerThanNearest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]float64{10, 20_000, 1e9}).Draw(t, "size")
		curve := Bake(drawShape(t, 2, size))
		target := drawVector(t, size)

		found := curve.PositionAt(curve.Nearest(target)).Sub(target).Length()
		sampled := sampledGap(curve, target)
		if nearest := found <= sampled+accuracy; !nearest {
			t.Fatalf("the spot found is %v away, but a sample is %v away", found, sampled)
		}
	})
}

func sampledGap(curve *Curve, target Vec3) float64 {
	const samples = 1000
	least := math.Inf(1)
	for i := range curve.Segments() {
		truth := bezierOf(curve, i)
		for sample := range samples + 1 {
			least = min(least, truth.position(float64(sample)/samples).Sub(target).Length())
		}
	}
	return least
}

func TestSpotOnTheCurveIsItsOwnNearest(t *testing.T) {
	curve := Bake(winding(300, SmoothingCentripetal))
	for distance := 0.0; distance < curve.Length(); distance += 1234.5 {
		expectNear(t, "nearest", curve.Nearest(curve.PositionAt(distance)), distance, accuracy)
	}
}

func TestNearest(t *testing.T) {
	thereAndBack := polyline(Vec3{}, Vec3{X: 100}, Vec3{})
	arch := oneSegment(Vec3{X: -100}, Vec3{Y: 900}, Vec3{X: 100}, Vec3{Y: -900})

	for name, c := range map[string]struct {
		shape  Shape
		target Vec3
		want   float64
	}{
		"before the start":            {thereAndBack, Vec3{X: -50}, 0},
		"beyond the end":              {polyline(Vec3{}, Vec3{X: 100}), Vec3{X: 500}, 100},
		"outside a corner":            {square, Vec3{150, -50, 0}, 100},
		"just past a knot, from afar": {polyline(Vec3{}, Vec3{X: 100}, Vec3{X: 200}), Vec3{100.1, 1e6, 0}, 100.1},
		"a tie between two passes":    {thereAndBack, Vec3{30, 10, 0}, 30},
		"a tie between four sides":    {square, Vec3{50, 50, 0}, 50},
		"a tie within a segment":      {arch, Vec3{Y: -10}, 0},
		"a tie at the seam":           {square, Vec3{-50, -50, 0}, 0},
		"just before the seam":        {square, Vec3{-50, 0.1, 0}, 399.9},
	} {
		t.Run(name, func(t *testing.T) {
			expectNear(t, "nearest", Bake(c.shape).Nearest(c.target), c.want, accuracy)
		})
	}
}

func TestNearestBetweenLooksOnlyBetweenItsKnots(t *testing.T) {
	curve := Bake(square)
	target := Vec3{90, 60, 0}
	expectNear(t, "on the far side", curve.NearestBetween(target, 3, 0), 340, accuracy)
	expectNear(t, "across the seam", curve.NearestBetween(target, 3, 1), 90, accuracy)
	expectNear(t, "all the way round", curve.NearestBetween(target, 2, 2), 160, accuracy)

	open := Bake(polyline(Vec3{}, Vec3{X: 100}, Vec3{X: 200}))
	expectNear(t, "at the last knot", open.NearestBetween(Vec3{X: 170}, 0, 1), 100, accuracy)
	expectNear(t, "on no segment", open.NearestBetween(target, 2, 2), 200, accuracy)
}

package spline

import (
	"encoding/json"
	"testing"
)

var square = loop(polyline(Vec3{}, Vec3{X: 100}, Vec3{100, 100, 0}, Vec3{Y: 100}))

func TestOpenCurveClampsDistances(t *testing.T) {
	curve := Bake(polyline(Vec3{}, Vec3{X: 100}))
	for distance, want := range map[float64]float64{-1e9: 0, 0: 0, 40: 40, 100: 100, 1e9: 100} {
		expectNear(t, "normalized", curve.Normalize(distance), want, 1e-9)
		expectAt(t, "position", curve.PositionAt(distance), Vec3{X: want}, 1e-9)
	}
}

func TestLoopWrapsDistances(t *testing.T) {
	curve := Bake(square)
	for distance, want := range map[float64]float64{
		-30: 370, 400: 0, 1230: 30, -800: 0,
		400 - 1e-7: 0, -1e-7: 0, 400 - 1e-5: 400 - 1e-5,
	} {
		expectNear(t, "normalized", curve.Normalize(distance), want, 1e-9)
	}
	expectAt(t, "position before the seam", curve.PositionAt(-30), Vec3{Y: 30}, 1e-9)
}

func TestCurveWithNoLengthIsOneSpot(t *testing.T) {
	spot := Vec3{1, 2, 3}
	for _, knots := range [][]Vec3{{}, {spot}, {spot, spot}, {spot, spot, spot}} {
		for _, smoothing := range smoothings {
			for _, closed := range []bool{false, true} {
				curve := Bake(Shape{Knots: through(knots...).Knots, Closed: closed, Smoothing: smoothing})
				want := spot
				if len(knots) == 0 {
					want = Vec3{}
				}

				expectNear(t, "length", curve.Length(), 0, 0)
				expectNear(t, "normalized", curve.Normalize(-50), 0, 0)
				expectNear(t, "nearest", curve.Nearest(Vec3{X: 9}), 0, 0)
				expectNear(t, "distance of a place", curve.DistanceOf(curve.PlaceAt(50)), 0, 0)
				expectAt(t, "position", curve.PositionAt(50), want, 0)
				expectAt(t, "heading", curve.HeadingAt(50), Vec3{X: 1}, 0)
			}
		}
	}
}

func TestLoopOfTwoKnotsGoesThereAndBack(t *testing.T) {
	for _, smoothing := range smoothings {
		shape := loop(through(Vec3{}, Vec3{X: 1000}))
		shape.Smoothing = smoothing
		curve := Bake(shape)

		expectNear(t, "length", curve.Length(), 2000, accuracy)
		expectAt(t, "position on the way back", curve.PositionAt(1700), Vec3{X: 300}, accuracy)
	}
}

func TestHeadingIsThatOfTheNearestRailThatIsNotVertical(t *testing.T) {
	// Along −Y, up a shaft of two segments, then along −X.
	curve := Bake(polyline(Vec3{Y: 100}, Vec3{}, Vec3{Z: 100}, Vec3{Z: 200}, Vec3{-100, 0, 200}))
	for distance, want := range map[float64]Vec3{50: {Y: -1}, 110: {Y: -1}, 190: {Y: -1}, 210: {X: -1}, 350: {X: -1}} {
		expectAt(t, "heading", curve.HeadingAt(distance), want, 1e-9)
	}

	shaft := Bake(through(Vec3{}, Vec3{Z: 100}, Vec3{Z: 300}))
	expectAt(t, "heading with no level rail", shaft.HeadingAt(150), Vec3{X: 1}, 0)
}

func TestHeadingIsFoundAcrossTheSeam(t *testing.T) {
	curve := Bake(loop(polyline(Vec3{}, Vec3{Z: 100}, Vec3{0, 100, 100}, Vec3{Y: 100})))
	expectAt(t, "heading", curve.HeadingAt(10), Vec3{Y: -1}, 1e-9)
}

func TestLookupsDoNotAllocate(t *testing.T) {
	curve := Bake(winding(200, SmoothingCentripetal))
	allocations := testing.AllocsPerRun(10, func() {
		curve.PositionAt(123_456)
		curve.HeadingAt(123_456)
		curve.DistanceOf(curve.PlaceAt(123_456))
		curve.Nearest(Vec3{50_000, 2000, 0})
		curve.NearestBetween(Vec3{50_000, 2000, 0}, 10, 20)
	})
	expectNear(t, "allocations", allocations, 0, 0)
}

func TestVectorIsAnArrayInJSON(t *testing.T) {
	var parsed Vec3
	if err := json.Unmarshal([]byte("[1, -2.5, 3]"), &parsed); err != nil {
		t.Fatal(err)
	}
	if written, err := json.Marshal(parsed); err != nil || string(written) != "[1,-2.5,3]" {
		t.Errorf("Marshal = %s, %v", written, err)
	}
}

package spline

import (
	"math"
	"testing"
)

func TestAFrameAgreesWithTheDifferencesOfPositions(t *testing.T) {
	knots := []Knot{{}, {Position: Vec3{4000, 1000, 500}}, {Position: Vec3{5000, 6000, -300}}, {Position: Vec3{0, 9000, 0}}}
	curve := Bake(Shape{Knots: knots, Smoothing: SmoothingNatural})

	const step = 20
	for distance := 100.0; distance < curve.Length()-100; distance += 777 {
		frame := curve.FrameAt(distance)
		ahead, behind := curve.PositionAt(distance+step).Sub(frame.Position), curve.PositionAt(distance-step).Sub(frame.Position)
		tangent, curvature := ahead.Sub(behind).Scale(0.5/step), ahead.Add(behind).Scale(1.0/(step*step))
		if tangent.Sub(frame.Tangent).Length() > 1e-4 || curvature.Sub(frame.Curvature).Length() > 1e-5 {
			t.Errorf("at %v: %+v, want the tangent %v and the curvature %v", distance, frame, tangent, curvature)
		}
	}
}

func TestAFrameIsFiniteWhereTheCurveStandsStill(t *testing.T) {
	still := Knot{Type: KnotCustom}
	leaving := Bake(Shape{Knots: []Knot{still, {Position: Vec3{Y: 1000}}}}).FrameAt(0)
	if math.Abs(leaving.Tangent.Y-1) > 1e-9 {
		t.Errorf("from a zero tangent: %+v, want it to point along Y", leaving)
	}
	if frame := Bake(Shape{Knots: []Knot{still, still}}).FrameAt(0); frame != (Frame{}) {
		t.Errorf("between coincident knots: %+v", frame)
	}
}

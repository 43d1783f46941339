package spline

import (
	"testing"

	"pgregory.net/rapid"
)

func TestTangentRules(t *testing.T) {
	// The chords at the middle knot are 400 along X, then 100 along Y.
	corner := func(smoothing Smoothing, first, middle, last KnotType) Shape {
		return Shape{Smoothing: smoothing, Knots: []Knot{
			{Type: first},
			{Type: middle, Position: Vec3{X: 400}, Arrive: Vec3{Z: 1}, Leave: Vec3{Z: 2}},
			{Type: last, Position: Vec3{400, 100, 0}},
		}}
	}
	const free, linear, custom = KnotCurve, KnotLinear, KnotCustom

	for name, c := range map[string]struct {
		shape         Shape
		knot          int
		arrive, leave Vec3
	}{
		"uniform is the mean chord": {
			corner(SmoothingUniform, free, free, free), 1, Vec3{200, 50, 0}, Vec3{200, 50, 0},
		},
		"centripetal weighs by the roots of the chords": {
			corner(SmoothingCentripetal, free, free, free), 1, Vec3{400. / 3, 400. / 3, 0}, Vec3{200. / 3, 200. / 3, 0},
		},
		"an open end takes its one chord": {
			corner(SmoothingCentripetal, free, free, free), 0, Vec3{X: 400}, Vec3{X: 400},
		},
		"custom keeps its own": {
			corner(SmoothingNatural, free, custom, free), 1, Vec3{Z: 1}, Vec3{Z: 2},
		},
		"linear takes the chord ahead": {
			corner(SmoothingUniform, free, linear, free), 1, Vec3{Y: 100}, Vec3{Y: 100},
		},
		"after a straight, the tangent is shortened to the curve": {
			corner(SmoothingUniform, linear, free, free), 1, Vec3{X: 400}, Vec3{X: 100},
		},
		"after a straight, even custom arrives along it": {
			corner(SmoothingUniform, linear, custom, free), 1, Vec3{X: 400}, Vec3{Z: 2},
		},
		"linear at an open end counts as free": {
			corner(SmoothingUniform, free, free, linear), 2, Vec3{Y: 100}, Vec3{Y: 100},
		},
	} {
		t.Run(name, func(t *testing.T) {
			arrive, leave := Bake(c.shape).Tangents(c.knot)
			expectAt(t, "arrive", arrive, c.arrive, 1e-9)
			expectAt(t, "leave", leave, c.leave, 1e-9)
		})
	}
}

func TestNaturalSmoothingLeavesNoJumpInCurvature(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape := drawShape(t, 2, 20_000)
		shape.Smoothing = SmoothingNatural
		curve := Bake(shape)

		for i := range shape.Knots {
			if _, fixed := shape.fixedTangents(i); fixed {
				continue
			}
			var before, after Vec3 // An open end has no curvature.
			if shape.hasSegment(i - 1) {
				before = curve.segments[shape.wrap(i-1)].cubic.acceleration(1)
			}
			if shape.hasSegment(i) {
				after = curve.segments[i].cubic.acceleration(0)
			}
			expectAt(t, "second derivative", after, before, 1e-6)
		}
	})
}

// Package solid says whether convex shapes overlap, and finds those that are near a spot.
package solid

import (
	"math"

	"github.com/monorail/monorail/editor/spline"
)

// Solid is a zonotope: the points Center + Σ tᵢ·Arms[i], with each tᵢ from −1 to 1.
//
// A box is one with three arms, and a prism on an even polygon one with more, so a single test serves for both.
type Solid struct {
	Center spline.Vec3
	Arms   []spline.Vec3
}

// cylinderSides puts a cylinder's prism within 0.5 % of its radius.
const cylinderSides = 32

// Cylinder returns the prism in the cylinder whose half-axes are those of a box, with the last along its length.
func Cylinder(center, x, y, length spline.Vec3) Solid {
	corner := func(i int) spline.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / cylinderSides)
		return x.Scale(cos).Add(y.Scale(sin))
	}

	// Opposite sides are parallel, and share an arm.
	arms := []spline.Vec3{length}
	for i := range cylinderSides / 2 {
		arms = append(arms, corner(i+1).Sub(corner(i)).Scale(0.5))
	}
	return Solid{Center: center, Arms: arms}
}

// Reach returns how far the solid extends from its centre along a unit vector.
func (s Solid) Reach(axis spline.Vec3) float64 {
	reach := 0.0
	for _, arm := range s.Arms {
		reach += math.Abs(arm.Dot(axis))
	}
	return reach
}

// Bounds returns the box round the solid.
func (s Solid) Bounds() spline.Box {
	half := spline.Vec3{X: s.Reach(spline.Vec3{X: 1}), Y: s.Reach(spline.Vec3{Y: 1}), Z: s.Reach(spline.Vec3{Z: 1})}
	return spline.Box{Low: s.Center.Sub(half), High: s.Center.Add(half)}
}

// Depth returns how far one solid must move to be clear of another, or 0 if it is clear.
//
// Their difference is the zonotope of all their arms, and each of its faces lies along two of those.
// So the cross products of the arms are the only axes that can separate them.
func Depth(a, b Solid) float64 {
	const parallel = 1e-18 // as the square of a sine

	var room [6]spline.Vec3
	both := Solid{Arms: append(append(room[:0], a.Arms...), b.Arms...)}
	offset := b.Center.Sub(a.Center)

	depth := math.Inf(1)
	for i, first := range both.Arms {
		for _, second := range both.Arms[:i] {
			normal := first.Cross(second)
			squared := normal.Dot(normal)
			if squared <= parallel*first.Dot(first)*second.Dot(second) {
				continue
			}

			axis := normal.Scale(1 / math.Sqrt(squared))
			if depth = min(depth, both.Reach(axis)-math.Abs(offset.Dot(axis))); depth <= 0 {
				return 0
			}
		}
	}
	return depth
}

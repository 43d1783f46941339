package coords

import (
	"math"

	"github.com/monorail/monorail/editor/spline"
)

// Transform takes a node's coordinates to its parent's. X, Y and Z are where its axes go.
type Transform struct {
	X, Y, Z, Origin spline.Vec3
}

// Identity moves nothing.
var Identity = Transform{X: spline.Vec3{X: 1}, Y: spline.Vec3{Y: 1}, Z: spline.Vec3{Z: 1}}

// Vector applies all but the move.
func (t Transform) Vector(v spline.Vec3) spline.Vec3 {
	return t.X.Scale(v.X).Add(t.Y.Scale(v.Y)).Add(t.Z.Scale(v.Z))
}

// Position applies the transform.
func (t Transform) Position(v spline.Vec3) spline.Vec3 {
	return t.Vector(v).Add(t.Origin)
}

// Of returns the transform of a child, as seen from this one's parent.
func (t Transform) Of(child Transform) Transform {
	return Transform{t.Vector(child.X), t.Vector(child.Y), t.Vector(child.Z), t.Position(child.Origin)}
}

// Placed returns a rotation with a scale before it and a move after it.
func (t Transform) Placed(scale, origin spline.Vec3) Transform {
	return Transform{t.X.Scale(scale.X), t.Y.Scale(scale.Y), t.Z.Scale(scale.Z), origin}
}

// Quaternion is a rotation. The formulas here hold for either handedness.
type Quaternion struct {
	X, Y, Z, W float64
}

// About returns a turn of so many radians about a unit vector.
func About(axis spline.Vec3, radians float64) Transform {
	sin, cos := math.Sincos(radians / 2)
	return Quaternion{sin * axis.X, sin * axis.Y, sin * axis.Z, cos}.Transform()
}

// Transform takes a quaternion of any length. One of zeros, which files have for "unset", turns nothing.
func (q Quaternion) Transform() Transform {
	axis := spline.Vec3{X: q.X, Y: q.Y, Z: q.Z}
	square := axis.Dot(axis) + q.W*q.W
	if square == 0 {
		return Identity
	}
	turn := func(v spline.Vec3) spline.Vec3 {
		across := axis.Cross(v)
		return v.Add(across.Scale(q.W).Add(axis.Cross(across)).Scale(2 / square))
	}
	return Transform{X: turn(Identity.X), Y: turn(Identity.Y), Z: turn(Identity.Z)}
}

// Quaternion returns that of a pure rotation.
func (t Transform) Quaternion() Quaternion {
	// Each row is the quaternion times four times one of its parts. That of the largest part is the most exact.
	rows := [4]Quaternion{
		{1 + t.X.X - t.Y.Y - t.Z.Z, t.X.Y + t.Y.X, t.X.Z + t.Z.X, t.Y.Z - t.Z.Y},
		{t.X.Y + t.Y.X, 1 - t.X.X + t.Y.Y - t.Z.Z, t.Y.Z + t.Z.Y, t.Z.X - t.X.Z},
		{t.X.Z + t.Z.X, t.Y.Z + t.Z.Y, 1 - t.X.X - t.Y.Y + t.Z.Z, t.X.Y - t.Y.X},
		{t.Y.Z - t.Z.Y, t.Z.X - t.X.Z, t.X.Y - t.Y.X, 1 + t.X.X + t.Y.Y + t.Z.Z},
	}
	best, largest := 0, 0.0
	for i, part := range [4]float64{rows[0].X, rows[1].Y, rows[2].Z, rows[3].W} {
		if part > largest {
			best, largest = i, part
		}
	}
	row, size := rows[best], 2*math.Sqrt(largest)
	return Quaternion{row.X / size, row.Y / size, row.Z / size, row.W / size}
}

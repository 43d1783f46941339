package glb

import (
	"math"

	"github.com/monorail/monorail/editor/interchange/internal/coords"
	"github.com/monorail/monorail/editor/spline"
)

const centimetresPerMetre = 100

// toGLTFAxes puts a vector on glTF's axes, which are Godot's: Y is up, and they are right-handed.
func toGLTFAxes(v spline.Vec3) [3]float64 {
	v = coords.Godot.Turn(v)
	return [3]float64{v.X, v.Y, v.Z}
}

// metres puts a position or a size on glTF's axes, and in its unit.
func metres(v spline.Vec3) [3]float64 {
	return toGLTFAxes(spline.Vec3{X: v.X / centimetresPerMetre, Y: v.Y / centimetresPerMetre, Z: v.Z / centimetresPerMetre})
}

// quaternion is a rotation on glTF's axes, as x, y, z and w.
type quaternion [4]float64

// rotationOf returns the rotation that turns glTF's X to a frame's forward, Y to its up and Z to its right.
func rotationOf(f frame) quaternion {
	x, y, z := toGLTFAxes(f.forward), toGLTFAxes(f.up), toGLTFAxes(f.right)

	// Row i is the quaternion times four of its own component i. The row of the largest loses the least to rounding.
	multiples := [4]quaternion{
		{1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
		{x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
		{z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
		{y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
	}
	largest := 0
	for i := range multiples {
		if multiples[i][i] > multiples[largest][largest] {
			largest = i
		}
	}

	multiple := multiples[largest]
	return multiple.over(math.Sqrt(multiple.dot(multiple)))
}

// nearestTo returns q or −q, which are the same rotation, so that a blend from the other takes the short way.
func (q quaternion) nearestTo(other quaternion) quaternion {
	if q.dot(other) < 0 {
		return q.over(-1)
	}
	return q
}

func (q quaternion) dot(other quaternion) float64 {
	return q[0]*other[0] + q[1]*other[1] + q[2]*other[2] + q[3]*other[3]
}

func (q quaternion) over(divisor float64) quaternion {
	return quaternion{q[0] / divisor, q[1] / divisor, q[2] / divisor, q[3] / divisor}
}

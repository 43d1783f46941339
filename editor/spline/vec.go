package spline

import (
	"encoding/json"
	"math"
)

// Vec3 is a position or a direction. In JSON it is an array of three numbers.
type Vec3 struct {
	X, Y, Z float64
}

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 {
	return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z}
}

// Sub returns v − w.
func (v Vec3) Sub(w Vec3) Vec3 {
	return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z}
}

// Scale returns v times k.
func (v Vec3) Scale(k float64) Vec3 {
	return Vec3{v.X * k, v.Y * k, v.Z * k}
}

// Length returns the Euclidean length of v.
func (v Vec3) Length() float64 {
	return math.Sqrt(v.Dot(v))
}

// Dot returns the scalar product.
func (v Vec3) Dot(w Vec3) float64 {
	return v.X*w.X + v.Y*w.Y + v.Z*w.Z
}

// Cross returns the vector product. X cross Y is Z.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// shortenedTo returns v, scaled down if it is longer than limit.
func (v Vec3) shortenedTo(limit float64) Vec3 {
	length := v.Length()
	if length <= limit {
		return v
	}
	return v.Scale(limit / length)
}

// MarshalJSON writes v as [x, y, z].
func (v Vec3) MarshalJSON() ([]byte, error) {
	return json.Marshal([3]float64{v.X, v.Y, v.Z})
}

// UnmarshalJSON reads [x, y, z].
func (v *Vec3) UnmarshalJSON(data []byte) error {
	var parts [3]float64
	if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	*v = Vec3{parts[0], parts[1], parts[2]}
	return nil
}

package coords

import (
	"math"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
)

// WGS 84, in centimetres.
const (
	equatorRadius       = 637_813_700.0
	eccentricitySquared = 6.69437999014e-3
)

// Projection lays a map on the plane that touches the Earth at an origin, with X east and Y south.
// Lengths shrink by at most 1 part in 100,000 at 28 km from there, and 1 in 1,000 at 280 km.
type Projection struct {
	origin, east, south spline.Vec3
}

// NewProjection returns the projection about an origin.
func NewProjection(origin layout.GeoOrigin) Projection {
	sinLongitude, cosLongitude := math.Sincos(Radians(origin.Longitude))
	sinLatitude, cosLatitude := math.Sincos(Radians(origin.Latitude))
	return Projection{
		origin: onEarth(origin.Longitude, origin.Latitude),
		east:   spline.Vec3{X: -sinLongitude, Y: cosLongitude},
		south:  spline.Vec3{X: sinLatitude * cosLongitude, Y: sinLatitude * sinLongitude, Z: -cosLatitude},
	}
}

// At returns the position of a place at height 0, and how far it is from the origin as a tunnel would run.
func (p Projection) At(longitude, latitude float64) (position spline.Vec3, away float64) {
	offset := onEarth(longitude, latitude).Sub(p.origin)
	return spline.Vec3{X: offset.Dot(p.east), Y: offset.Dot(p.south)}, offset.Length()
}

func onEarth(longitude, latitude float64) spline.Vec3 {
	sinLongitude, cosLongitude := math.Sincos(Radians(longitude))
	sinLatitude, cosLatitude := math.Sincos(Radians(latitude))
	radius := equatorRadius / math.Sqrt(1-eccentricitySquared*sinLatitude*sinLatitude)
	return spline.Vec3{
		X: radius * cosLatitude * cosLongitude,
		Y: radius * cosLatitude * sinLongitude,
		Z: radius * (1 - eccentricitySquared) * sinLatitude,
	}
}

// Radians converts degrees.
func Radians(degrees float64) float64 {
	return degrees * math.Pi / 180
}

// Degrees converts radians.
func Degrees(radians float64) float64 {
	return radians * 180 / math.Pi
}

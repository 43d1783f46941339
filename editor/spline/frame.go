package spline

import "math"

const (
	// minSpeed is the length, in cm, under which a derivative has no direction.
	minSpeed = 1e-9
	// cuspOffset is how far in t a frame is taken from a spot where the curve stands still.
	cuspOffset = 1e-5
	// maxCurvature is that of a 1 cm radius. At a cusp it would have no bound, and nor would the forces that follow from it.
	maxCurvature = 1
)

// Frame is the curve at one spot, to second order.
type Frame struct {
	Position Vec3
	// Tangent is the unit vector towards higher distances.
	Tangent Vec3
	// Curvature is the tangent's change for each centimetre. It points at the centre of the bend, and is 1/radius long.
	Curvature Vec3
}

// FrameAt returns the frame at a distance, which it normalizes first.
func (c *Curve) FrameAt(distance float64) Frame {
	return c.FrameOf(c.PlaceAt(distance))
}

// VelocityOf returns the position's derivative by the parameter, at a place on one of the curve's segments.
func (c *Curve) VelocityOf(place Place) Vec3 {
	return c.segments[place.Segment].cubic.velocity(place.T)
}

// FrameOf returns the frame at a place. At a cusp it is that of a spot just beside it,
// and where the curve has no extent its tangent and curvature are zero.
func (c *Curve) FrameOf(place Place) Frame {
	if len(c.segments) == 0 {
		return Frame{Position: c.positionOf(place)}
	}

	cubic, t := &c.segments[place.Segment].cubic, place.T
	frame := Frame{Position: cubic.position(t)}
	velocity := cubic.velocity(t)
	if velocity.Dot(velocity) < minSpeed*minSpeed {
		t += math.Copysign(cuspOffset, 0.5-t)
		velocity = cubic.velocity(t)
	}

	if speed := velocity.Length(); speed >= minSpeed {
		perSpeed := 1 / speed
		frame.Tangent = velocity.Scale(perSpeed)
		acceleration := cubic.acceleration(t)
		across := acceleration.Sub(frame.Tangent.Scale(acceleration.Dot(frame.Tangent)))
		frame.Curvature = across.Scale(perSpeed * perSpeed)
		if squared := frame.Curvature.Dot(frame.Curvature); squared > maxCurvature*maxCurvature {
			frame.Curvature = frame.Curvature.Scale(maxCurvature / math.Sqrt(squared))
		}
	}
	return frame
}

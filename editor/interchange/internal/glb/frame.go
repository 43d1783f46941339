package glb

import (
	"math"

	"github.com/monorail/monorail/editor/interchange/internal/coords"
	"github.com/monorail/monorail/editor/spline"
)

var (
	worldUp = spline.Vec3{Z: 1}
	// world is the layout's own frame.
	world = levelFrame(spline.Vec3{}, spline.Vec3{X: 1})
)

// frame is a position and three unit axes at right angles. Its own X is forward, Y right and Z up.
type frame struct {
	position           spline.Vec3
	forward, right, up spline.Vec3
}

// levelFrame stands upright, and faces a level unit heading.
func levelFrame(position, heading spline.Vec3) frame {
	return pitchedFrame(position, heading, heading)
}

// pitchedFrame faces forward with its right level. The heading decides where forward is vertical.
func pitchedFrame(position, forward, heading spline.Vec3) frame {
	right := worldUp.Cross(heading)
	return frame{position: position, forward: forward, right: right, up: forward.Cross(right)}
}

// rolled turns the frame about its forward axis. Positive degrees tip its top to the right.
func (f frame) rolled(degrees float64) frame {
	sin, cos := math.Sincos(coords.Radians(degrees))
	right := f.right.Scale(cos).Sub(f.up.Scale(sin))
	up := f.up.Scale(cos).Add(f.right.Scale(sin))
	return frame{position: f.position, forward: f.forward, right: right, up: up}
}

// direction returns the world's vector for one that is measured along the frame's axes.
func (f frame) direction(local spline.Vec3) spline.Vec3 {
	return f.forward.Scale(local.X).Add(f.right.Scale(local.Y)).Add(f.up.Scale(local.Z))
}

// spot returns the world's position for one that is measured from the frame.
func (f frame) spot(local spline.Vec3) spline.Vec3 {
	return f.position.Add(f.direction(local))
}

// localDirection is the reverse of [frame.direction].
func (f frame) localDirection(direction spline.Vec3) spline.Vec3 {
	return spline.Vec3{X: direction.Dot(f.forward), Y: direction.Dot(f.right), Z: direction.Dot(f.up)}
}

// localSpot is the reverse of [frame.spot].
func (f frame) localSpot(spot spline.Vec3) spline.Vec3 {
	return f.localDirection(spot.Sub(f.position))
}

// movedTo returns the same axes at another position.
func (f frame) movedTo(position spline.Vec3) frame {
	f.position = position
	return f
}

// turnTo returns the greater of the angles, in degrees, between two frames' forward axes and between their right ones.
func (f frame) turnTo(other frame) float64 {
	cos := min(f.forward.Dot(other.forward), f.right.Dot(other.right))
	return coords.Degrees(math.Acos(min(max(cos, -1), 1)))
}

package playtest

import (
	"math"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/layout"
)

const (
	// oneG is in cm/s².
	oneG = 980.665
	// limitTolerance multiplies each limit that a browser keeps to exactly, since its reports are samples and come late.
	limitTolerance = 1.25
	// reachPerHeight is how far a rider can reach beyond their radius, as a share of their height.
	reachPerHeight = 0.75
)

// limits is what a layout's settings make possible.
type limits struct {
	layout.Movement
	// onFoot is the highest walking or running speed, and fastest is the highest speed that a rider can reach by any means.
	onFoot, fastest float64
	// reach is how far from their middle a rider can touch something.
	reach float64
}

func limitsOf(document *editor.Document) limits {
	movement := document.Layout.Movement
	onFoot := max(movement.WalkSpeed, movement.RunSpeed)
	jump := math.Sqrt(2 * movement.Gravity * oneG * max(movement.JumpHeight, movement.DoubleJumpHeight))
	own := max(movement.TopSpeed, movement.GrindSpeed, movement.HomingSpeed) + onFoot + 2*jump

	return limits{
		Movement: movement,
		onFoot:   onFoot,
		// A rider may leap from one train onto another that comes the other way.
		fastest: own + 2*topTrainSpeed(document),
		reach:   limitTolerance * (movement.Radius + reachPerHeight*max(movement.Height, 2*movement.Radius)),
	}
}

func topTrainSpeed(document *editor.Document) (speed float64) {
	for _, train := range document.Line.Trains {
		speed = max(speed, train.Config.MaxSpeed, train.Config.MinApproachSpeed)
	}
	for _, station := range document.Layout.Stations {
		speed = max(speed, station.LegSpeed)
	}
	return speed
}

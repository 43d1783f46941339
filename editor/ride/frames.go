package ride

import (
	"math"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
)

const (
	// stepsPerSegment leaves under 0.1° of twist a turn on a helix with eight points to a turn.
	stepsPerSegment = 16
	// minDirectionSpeed is the speed, in cm per unit of parameter, under which a segment has no direction.
	minDirectionSpeed = 1e-6
	// probe is how far along from a standstill its direction is looked for.
	probe = 1e-3
	// reversal is how near to −1 the dot product of two opposite directions is.
	reversal = 1e-9
)

// bearing is two unit vectors at a right angle.
type bearing struct {
	forward, up spline.Vec3
}

// frames are those of a grind rail, which do not twist about it except as its points' rolls say.
// They are the twin of web/src/core/ride/rail-frames.ts.
type frames struct {
	curve  *spline.Curve
	points []layout.Point
	start  bearing
	// bearings are unrolled, at even steps of each segment's parameter, with both of its ends.
	bearings []bearing
	// twist, in degrees per centimetre, makes a loop's end meet its start.
	twist float64
}

func newFrames(curve *spline.Curve, points []layout.Point) *frames {
	f := &frames{curve: curve, points: points}
	f.start = f.firstBearing()

	last := f.start
	for segment := range curve.Segments() {
		for step := 0.0; step <= stepsPerSegment; step++ {
			last = last.carried(f.directionOf(spline.Place{Segment: segment, T: step / stepsPerSegment}))
			f.bearings = append(f.bearings, last)
		}
	}

	if curve.Closed() && curve.Length() > 0 {
		f.twist = last.carried(f.start.forward).rollTo(f.start) / curve.Length()
	}
	return f
}

func (f *frames) sectionOf(place spline.Place) Section {
	if f.curve.Segments() == 0 {
		return f.start.at(f.curve.PositionAt(0)).Rolled(f.points[0].Roll)
	}
	before := f.bearings[place.Segment*(stepsPerSegment+1)+int(place.T*stepsPerSegment)]
	unrolled := before.carried(f.directionOf(place)).at(f.curve.FrameOf(place).Position)

	// The end of a loop has all of the twist, though its distance wraps to 0.
	distance := max(f.curve.DistanceOf(place), f.curve.KnotDistance(place.Segment+int(place.T)))
	return unrolled.Rolled(f.rollOf(place) + f.twist*distance)
}

// rollOf eases from one point's roll to the next one's. Across a loop's seam it leaves out whole turns.
func (f *frames) rollOf(place spline.Place) float64 {
	from := f.points[place.Segment].Roll
	change := f.points[(place.Segment+1)%len(f.points)].Roll - from
	if place.Segment == len(f.points)-1 {
		change -= 360 * math.Floor(change/360+0.5)
	}
	return from + change*eased(place.T)
}

// firstBearing is as upright as it can be. A rail that starts vertical has its back to where it first leans.
func (f *frames) firstBearing() bearing {
	forward := spline.Vec3{X: 1}
	for segment := range f.curve.Segments() {
		if direction := f.directionOf(spline.Place{Segment: segment}); direction != (spline.Vec3{}) {
			forward = direction
			break
		}
	}
	right := spline.Vec3{Z: 1}.Cross(f.curve.HeadingAt(0))
	return bearing{forward: forward, up: unit(forward.Cross(right))}
}

// directionOf is zero where the segment has no extent.
func (f *frames) directionOf(place spline.Place) spline.Vec3 {
	velocity := f.curve.VelocityOf(place)
	if velocity.Length() < minDirectionSpeed {
		if place.T+probe <= 1 {
			place.T += probe
		} else {
			place.T -= probe
		}
		velocity = f.curve.VelocityOf(place)
	}
	if velocity.Length() < minDirectionSpeed {
		return spline.Vec3{}
	}
	return unit(velocity)
}

// carried turns the bearing to face a new way, by the least rotation that does so. Where the rail doubles back, up stays.
func (b bearing) carried(forward spline.Vec3) bearing {
	if forward == (spline.Vec3{}) {
		return b
	}
	up := b.up
	if alignment := 1 + b.forward.Dot(forward); alignment >= reversal {
		up = up.Sub(b.forward.Add(forward).Scale(up.Dot(forward) / alignment))
	}

	// Rounding errors would otherwise add up along the rail.
	return bearing{forward: forward, up: unit(up.Sub(forward.Scale(up.Dot(forward))))}
}

// rollTo returns the degrees that take the bearing to another that faces the same way.
func (b bearing) rollTo(other bearing) float64 {
	return math.Atan2(other.up.Dot(b.up.Cross(b.forward)), other.up.Dot(b.up)) * 180 / math.Pi
}

func (b bearing) at(position spline.Vec3) Section {
	return Section{Position: position, Forward: b.forward, Right: b.up.Cross(b.forward), Up: b.up}
}

func unit(v spline.Vec3) spline.Vec3 {
	if length := v.Length(); length > 0 {
		return v.Scale(1 / length)
	}
	return v
}

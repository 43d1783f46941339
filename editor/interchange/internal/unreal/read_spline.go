package unreal

import (
	"cmp"
	"strings"

	"github.com/monorail/monorail/editor/interchange/internal/coords"
	"github.com/monorail/monorail/editor/interchange/internal/sketch"
	"github.com/monorail/monorail/editor/spline"
)

// curveKey is a point of an interpolation curve. Its tangents are for each unit of its input.
type curveKey struct {
	input                   float64
	position, arrive, leave spline.Vec3
	mode                    string
}

func hasCurves(component *block) bool {
	return component.properties["splinecurves"].line != 0 || component.properties["splineinfo"].line != 0
}

func (r *reader) curveOf(component *block, place coords.Transform) (sketch.Curve, error) {
	// Before Unreal 4.13 the positions were a property of their own.
	source := cmp.Or(component.properties["splinecurves"], component.properties["splineinfo"])
	curves, err := source.members()
	if err != nil {
		return sketch.Curve{}, err
	}
	positions, err := cmp.Or(curves["position"], source).members()
	if err != nil {
		return sketch.Curve{}, err
	}
	points, pointsErr := positions["points"].items()
	loopSpan, spanErr := positions["loopkeyoffset"].number(1)
	if err := cmp.Or(pointsErr, spanErr, r.Expect(source.line.String(), len(points))); err != nil {
		return sketch.Curve{}, err
	}

	keys := make([]curveKey, len(points))
	for i, point := range points {
		if keys[i], err = readKey(point); err != nil {
			return sketch.Curve{}, err
		}
		if strings.EqualFold(keys[i].mode, "CIM_Constant") {
			r.Notef("%v: point %d jumps to the next in Unreal, and has a straight to it here.", source.line, i)
		}
	}
	ups, err := readUps(curves["rotation"], len(keys))

	curve := sketch.Curve{Place: source.line.String()}
	curve.Closed = component.properties["bclosedloop"].isTrue() || positions["bislooped"].isTrue()
	for i, knot := range knotsOf(keys, curve.Closed, loopSpan) {
		knot.Position = r.axes.In(place.Position(knot.Position))
		knot.Arrive, knot.Leave = r.axes.In(place.Vector(knot.Arrive)), r.axes.In(place.Vector(knot.Leave))
		curve.Knots = append(curve.Knots, sketch.Knot{Knot: knot, Up: r.axes.Turn(place.Vector(ups[i]))})
	}
	return curve, err
}

func readKey(point value) (key curveKey, err error) {
	members, err := point.members()
	var errs [4]error
	key.input, errs[0] = members["inval"].number(0)
	key.position, errs[1] = members["outval"].vector(0)
	key.arrive, errs[2] = members["arrivetangent"].vector(0)
	key.leave, errs[3] = members["leavetangent"].vector(0)
	key.mode = strings.TrimSpace(members["interpmode"].written)
	return key, cmp.Or(err, cmp.Or(errs[:]...))
}

// knotsOf gives each segment the tangents that Unreal evaluates it with. A key with no mode is linear.
func knotsOf(keys []curveKey, closed bool, loopSpan float64) []spline.Knot {
	knots := make([]spline.Knot, len(keys))
	for i, key := range keys {
		knots[i] = spline.Knot{Position: key.position, Type: spline.KnotCustom, Arrive: key.arrive, Leave: key.leave}
	}
	for i, from := range keys {
		next := (i + 1) % len(keys)
		span := keys[next].input - from.input
		if next == 0 && !closed {
			break
		}
		if next == 0 {
			span = loopSpan
		}

		chord := keys[next].position.Sub(from.position)
		knots[i].Leave, knots[next].Arrive = chord, chord
		if strings.HasPrefix(strings.ToLower(from.mode), "cim_curve") {
			// Inputs that do not rise were left out by whoever wrote the text, and Unreal would number them again.
			if span <= 0 {
				span = 1
			}
			knots[i].Leave, knots[next].Arrive = from.leave.Scale(span), keys[next].arrive.Scale(span)
		}
	}
	return knots
}

// readUps returns each point's up vector, or zero where the text has none.
func readUps(curve value, count int) ([]spline.Vec3, error) {
	ups := make([]spline.Vec3, count)
	members, membersErr := curve.members()
	points, pointsErr := members["points"].items()
	for i, point := range points[:min(len(points), count)] {
		key, keyErr := point.members()
		q, err := key["outval"].numbers(0, "x", "y", "z", "w")
		if err = cmp.Or(keyErr, err); err != nil {
			return ups, err
		}
		ups[i] = coords.Quaternion{X: q[0], Y: q[1], Z: q[2], W: q[3]}.Transform().Z
	}
	return ups, cmp.Or(membersErr, pointsErr)
}

package check

import (
	"fmt"
	"math"

	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

const (
	// Coincident is how near, in cm, two points must be to count as one.
	Coincident = 1
	// cornerAngle is the least turn at a point, in degrees, that is a corner.
	cornerAngle = 1
	// cuspRadius is the radius, in cm, under which a bend is a cusp.
	cuspRadius = 10

	// A segment is looked at every 2 m within these bounds, and then wherever it turns by 5° between two looks.
	fewestLooks, mostLooks = 8, 64
	lookSpacing            = 200
	cosOfFiveDegrees       = 0.9962
	mostHalvings           = 30

	// steepest stands for a vertical rail, in per cent.
	steepest = 100_000
	// slack is the share by which a value may pass its limit unreported. A cubic draws an arc no truer than this.
	slack = 0.005
)

// railWalk follows a track's rail, for the rules that need no train.
type railWalk struct {
	*survey
	track *ride.Track
	// The strictest limits of the track's trains.
	radius, grade float64
}

// spot is a place on the rail, and its frame.
type spot struct {
	spline.Place
	spline.Frame
}

func checkRail(s *survey, track *ride.Track) {
	w := &railWalk{survey: s, track: track, grade: math.Inf(1)}
	for _, limits := range s.limitsOn(track) {
		w.radius, w.grade = max(w.radius, limits.Radius), min(w.grade, limits.Grade)
	}

	for segment := 0; segment < track.Curve.Segments() && !s.stopped(); segment++ {
		if w.joinsCoincidentPoints(segment) {
			w.kinkAt(track.Curve.KnotDistance(segment), 0, fmt.Sprintf("Points %d and %d coincide", segment, w.after(segment)))
			continue
		}
		w.checkJoint(segment)
		w.walkSegment(segment)
	}
}

// limitsOn returns the limits of a track's trains. With none they are the first config's, or else the defaults.
func (s *survey) limitsOn(track *ride.Track) (limits []layout.Limits) {
	for _, train := range s.line.Trains {
		if train.Track == track {
			limits = append(limits, train.Config.Limits)
		}
	}
	switch {
	case len(limits) > 0:
		return limits
	case len(s.source.Configs) > 0:
		return []layout.Limits{s.source.Configs[0].Limits}
	}

	var defaults layout.Limits
	_ = new(schema.Reader).Create(schema.Config.Field("limits").Members(), &defaults, nil, "") // Defaults are valid.
	return []layout.Limits{defaults}
}

func (w *railWalk) after(point int) int {
	return (point + 1) % len(w.track.Points)
}

func (w *railWalk) joinsCoincidentPoints(segment int) bool {
	points := w.track.Points
	return points[w.after(segment)].Position.Sub(points[segment].Position).Length() < Coincident
}

func (w *railWalk) spotAt(segment int, t float64) spot {
	place := spline.Place{Segment: segment, T: t}
	return spot{Place: place, Frame: w.track.Curve.FrameOf(place)}
}

// checkJoint looks for a corner at the end of a segment.
func (w *railWalk) checkJoint(segment int) {
	next := w.after(segment)
	if next >= w.track.Curve.Segments() || w.joinsCoincidentPoints(next) {
		return
	}
	arrive, leave := w.spotAt(segment, 1).Tangent, w.spotAt(next, 0).Tangent
	if turn := math.Atan2(arrive.Cross(leave).Length(), arrive.Dot(leave)) * 180 / math.Pi; turn > cornerAngle {
		w.kinkAt(w.track.Curve.KnotDistance(next), turn, fmt.Sprintf("The rail has a corner of %.0f° at point %d", turn, next))
	}
}

// kinkAt takes a turn of 0 for a kink with no angle to speak of, which is then the worse kind.
func (w *railWalk) kinkAt(distance, turn float64, detail string) {
	kink := breach{from: distance, to: distance, at: distance, detail: detail}
	if turn > 0 {
		kink.Measure = measure(turn, cornerAngle, schema.Angle)
	}
	w.add(topic{rule: Kink}, kink)
}

func (w *railWalk) walkSegment(segment int) {
	length := w.track.Curve.KnotDistance(segment+1) - w.track.Curve.KnotDistance(segment)
	looks := min(max(math.Ceil(length/lookSpacing), fewestLooks), mostLooks)

	from := w.spotAt(segment, 0)
	for look := 1.0; look <= looks; look++ {
		to := w.spotAt(segment, look/looks)
		w.walk(&from, &to, 0)
		from = to
	}
}

// walk halves a stretch until it is nearly straight, so that no tight bend hides between two looks.
func (w *railWalk) walk(from, to *spot, halvings int) {
	turns := from.Tangent.Dot(to.Tangent) < cosOfFiveDegrees
	if turns && halvings < mostHalvings {
		middle := w.spotAt(from.Segment, (from.T+to.T)/2)
		w.walk(from, &middle, halvings+1)
		w.walk(&middle, to, halvings+1)
		return
	}

	radius, tightest := from.radius(), from
	if other := to.radius(); other < radius {
		radius, tightest = other, to
	}
	if turns || radius < cuspRadius {
		detail := fmt.Sprintf("The rail has a cusp between points %d and %d", from.Segment, w.after(from.Segment))
		w.kinkAt(w.distanceOf(tightest), 0, detail)
	}
	if radius < w.radius*(1-slack) {
		w.breachBetween(from, to, tightest, Radius, measure(radius, w.radius, schema.Length))
	}

	grade, steeper := from.grade(), from
	if other := to.grade(); other > grade {
		grade, steeper = other, to
	}
	if grade > w.grade*(1+slack) {
		w.breachBetween(from, to, steeper, Grade, measure(grade, w.grade, schema.Percent))
	}
}

func (w *railWalk) breachBetween(from, to, worst *spot, rule Rule, found Measure) {
	w.add(topic{rule: rule}, breach{from: w.distanceOf(from), to: w.distanceOf(to), at: w.distanceOf(worst), Measure: found})
}

// distanceOf does not wrap the end of a loop to 0.
func (w *railWalk) distanceOf(s *spot) float64 {
	return max(w.track.Curve.DistanceOf(s.Place), w.track.Curve.KnotDistance(s.Segment+int(s.T)))
}

func (s *spot) radius() float64 {
	return 1 / s.Curvature.Length()
}

func (s *spot) grade() float64 {
	level := math.Sqrt(s.Tangent.X*s.Tangent.X + s.Tangent.Y*s.Tangent.Y)
	return 100 * math.Abs(s.Tangent.Z) / max(level, 100.0/steepest)
}

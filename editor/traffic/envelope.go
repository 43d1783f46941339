package traffic

import (
	"math"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// conflictStep is the longest rail, in cm, that is tested as one spot.
const conflictStep = 100

// envelope is the room that wagons take over some rail: within a width of a line as seen from above, and between two heights.
// It is a node of a tree that halves a track again and again, and is built only as far as a search goes.
type envelope struct {
	ride.Interval
	curve *spline.Curve
	gauge *gauge

	a, b        spline.Vec3
	width       float64
	bottom, top float64
	// inset is the length of a leaf's line.
	inset  float64
	halves *[2]envelope
}

func newEnvelope(curve *spline.Curve, g *gauge, from, to float64) envelope {
	e := envelope{Interval: ride.Interval{From: from, To: to}, curve: curve, gauge: g}
	var stray, rise float64
	if e.isLeaf() {
		// On a curve a wagon lies along its chord, inside the rail. So the line runs from the rail to that chord's middle.
		middle := (from + to) / 2
		low, high := curve.PositionAt(middle-g.wagonLength/2), curve.PositionAt(middle+g.wagonLength/2)
		e.a, e.b = curve.PositionAt(middle), low.Add(high).Scale(0.5)
		e.inset, rise = e.b.Sub(e.a).Length(), math.Abs(high.Z-low.Z)
		stray = rise / g.wagonLength * conflictStep / 2
	} else {
		from, to = from-g.wagonLength/2, to+g.wagonLength/2
		if !curve.Closed() {
			from, to = curve.Normalize(from), curve.Normalize(to)
		}
		// Rail of a given length between two spots stays within the ellipse that has those as its foci.
		e.a, e.b = curve.PositionAt(from), curve.PositionAt(to)
		chord := e.b.Sub(e.a)
		stray = math.Sqrt(max((to-from)*(to-from)-chord.Dot(chord), 0)) / 2
		e.width, rise = stray, math.Abs(chord.Z)+2*stray
		stray += conflictStep / 2
	}

	// On a slope the roof leans out.
	e.width += g.halfWidth + g.height*min(rise/g.wagonLength, 1)
	e.bottom, e.top = min(e.a.Z, e.b.Z)-stray+g.low, max(e.a.Z, e.b.Z)+stray+g.high
	return e
}

func (e *envelope) length() float64 {
	return e.To - e.From
}

func (e *envelope) isLeaf() bool {
	return e.length() <= conflictStep
}

func (e *envelope) split() (low, high *envelope) {
	if e.halves == nil {
		middle := (e.From + e.To) / 2
		e.halves = &[2]envelope{newEnvelope(e.curve, e.gauge, e.From, middle), newEnvelope(e.curve, e.gauge, middle, e.To)}
	}
	return &e.halves[0], &e.halves[1]
}

// touches allows for the rail between the spots that leaves stand for.
func (e *envelope) touches(other *envelope) bool {
	if e.bottom >= other.top || other.bottom >= e.top {
		return false
	}
	width := e.width + other.width
	if e.isLeaf() && other.isLeaf() {
		// Most leaves are ruled out by the distance between their spots on the rail alone.
		x, y, reach := e.a.X-other.a.X, e.a.Y-other.a.Y, width+e.inset+other.inset+conflictStep
		if x*x+y*y > reach*reach {
			return false
		}
	}
	return areCloseOnPlan(e.a, e.b, other.a, other.b, width*width+conflictStep*conflictStep/2)
}

// areCloseOnPlan says whether the square of the least distance between two lines, as seen from above, is under a limit.
func areCloseOnPlan(a, b, c, d spline.Vec3, limit float64) bool {
	side := func(from, to, point spline.Vec3) float64 {
		return (to.X-from.X)*(point.Y-from.Y) - (to.Y-from.Y)*(point.X-from.X)
	}
	if side(a, b, c)*side(a, b, d) < 0 && side(c, d, a)*side(c, d, b) < 0 {
		return true
	}
	return squaredGapToLine(a, c, d) < limit || squaredGapToLine(b, c, d) < limit ||
		squaredGapToLine(c, a, b) < limit || squaredGapToLine(d, a, b) < limit
}

func squaredGapToLine(point, from, to spline.Vec3) float64 {
	lineX, lineY, x, y := to.X-from.X, to.Y-from.Y, point.X-from.X, point.Y-from.Y
	if squared := lineX*lineX + lineY*lineY; squared > 0 {
		share := min(max((x*lineX+y*lineY)/squared, 0), 1)
		x, y = x-share*lineX, y-share*lineY
	}
	return x*x + y*y
}

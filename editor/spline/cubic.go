package spline

import "math"

// hermite is a segment as the layout gives it: two ends and their tangents.
type hermite struct {
	start, leave, end, arrive Vec3
}

// bounds is the box round the Bézier control points, whose hull holds the curve.
func (h hermite) bounds() Box {
	firstHandle := h.start.Add(h.leave.Scale(1.0 / 3))
	secondHandle := h.end.Sub(h.arrive.Scale(1.0 / 3))
	return BoxOf(h.start, firstHandle, secondHandle, h.end)
}

// cubic is the polynomial a + b·t + c·t² + d·t³.
type cubic struct {
	a, b, c, d Vec3
}

func (h hermite) cubic() cubic {
	chord := h.end.Sub(h.start)
	return cubic{
		a: h.start,
		b: h.leave,
		c: chord.Scale(3).Sub(h.leave.Scale(2)).Sub(h.arrive),
		d: h.leave.Add(h.arrive).Sub(chord.Scale(2)),
	}
}

func (p *cubic) position(t float64) Vec3 {
	return Vec3{
		p.a.X + t*(p.b.X+t*(p.c.X+t*p.d.X)),
		p.a.Y + t*(p.b.Y+t*(p.c.Y+t*p.d.Y)),
		p.a.Z + t*(p.b.Z+t*(p.c.Z+t*p.d.Z)),
	}
}

func (p *cubic) velocity(t float64) Vec3 {
	return Vec3{
		p.b.X + t*(2*p.c.X+3*t*p.d.X),
		p.b.Y + t*(2*p.c.Y+3*t*p.d.Y),
		p.b.Z + t*(2*p.c.Z+3*t*p.d.Z),
	}
}

func (p *cubic) acceleration(t float64) Vec3 {
	return p.c.Scale(2).Add(p.d.Scale(6 * t))
}

// gaussLegendre is the five-point rule on [0, 1], exact up to degree nine.
var gaussLegendre = [5]struct{ node, weight float64 }{
	{0.04691007703066800, 0.11846344252809454},
	{0.23076534494715845, 0.23931433524968324},
	{0.5, 0.28444444444444444},
	{0.76923465505284155, 0.23931433524968324},
	{0.95308992296933200, 0.11846344252809454},
}

// arcLength integrates the speed from one parameter to another. It is accurate
// only over a stretch on which the speed is smooth, such as one span.
func (p *cubic) arcLength(from, to float64) float64 {
	width := to - from
	sum := 0.0
	for i := range gaussLegendre {
		velocity := p.velocity(from + width*gaussLegendre[i].node)
		sum += gaussLegendre[i].weight * math.Sqrt(velocity.Dot(velocity))
	}
	return sum * width
}

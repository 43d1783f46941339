package glb

import (
	"slices"

	"github.com/monorail/monorail/editor/spline"
)

// referenceWidth is that, in cm, for which a body's details are sized. A smaller body takes them in proportion.
const referenceWidth = 280

// body is all that decides a wagon's mesh.
type body struct {
	gauge
	length              float64
	livery              string
	cabAhead, cabBehind bool
}

// band is a level stripe of the shell.
type band int

const (
	skirt band = iota
	waist
	stripe
	glazing
	roof
)

// contour is the outline at a share of the body's height. Its inset, and a cab's further rake, are in centimetres.
type contour struct {
	height, inset, rake float64
	above               band
}

var contours = []contour{
	{0, 18, 15, skirt},
	{0.09, 0, 0, waist},
	{0.2, 0, 0, stripe},
	{0.3, 0, 0, waist},
	{0.4, 0, 8, glazing},
	{0.77, 6, 55, roof},
	{0.92, 17, 72, roof},
	{1, 45, 78, roof},
}

// build stacks the outline like contour lines. The origin is the middle of the floor.
func (b body) build() *shape {
	built := &shape{origin: world}
	outline := b.outline()
	levels := make([][]spline.Vec3, len(contours))
	for i, level := range contours {
		for _, corner := range outline {
			levels[i] = append(levels[i], b.cornerAt(corner, level))
		}
	}

	for i, above := range levels[1:] {
		below := levels[i]
		for k, corner := range outline {
			next := (k + 1) % len(outline)
			built.face(b.paintOf(contours[i].above, corner.next), below[k], below[next], above[next], above[k])
		}
	}

	floor := b.lid(contours[0])
	slices.Reverse(floor)
	built.face(gearPaint, floor...)
	built.face(shellPaint, b.lid(contours[len(contours)-1])...)

	b.addBogies(built)
	return built
}

// lid closes a contour. It leaves out the corners along the sides, which would give triangles with no area.
func (b body) lid(level contour) []spline.Vec3 {
	var corners []spline.Vec3
	for _, corner := range b.outline() {
		if corner.end != 0 {
			corners = append(corners, b.cornerAt(corner, level))
		}
	}
	return corners
}

// detailScale scales the details of a small body.
func (b body) detailScale() float64 {
	return min(b.width/referenceWidth, b.length/(4*referenceWidth), 1)
}

func (b body) cornerAt(corner outlineCorner, level contour) spline.Vec3 {
	inset := level.inset * b.detailScale()
	back := inset
	if corner.onCab {
		back += level.rake * b.detailScale()
	}
	return spline.Vec3{X: corner.x - corner.end*back, Y: corner.y * (1 - 2*inset/b.width), Z: level.height * b.height}
}

func (b body) paintOf(level band, part panel) paint {
	switch {
	case level == skirt:
		return gearPaint
	case level == roof:
		return shellPaint
	case level == stripe || part == door:
		return liveryPaint(b.livery)
	case level == glazing && part == window:
		return glassPaint
	default:
		return shellPaint
	}
}

// addBogies joins each end of the body to the rail: by a strut up to a trolley, or by a housing astride the beam.
func (b body) addBogies(built *shape) {
	underside := b.hangOffset - beamDepth
	trolleyLength := min(160, b.length/5)
	for _, x := range []float64{-0.29 * b.length, 0.29 * b.length} {
		part := func(bottom, top, length, width float64) {
			built.box(gearPaint, world, spline.Vec3{X: x, Z: bottom}, spline.Vec3{X: length, Y: width, Z: top - bottom})
		}
		if b.hangs() {
			part(b.height, b.height+10, trolleyLength, 90)
			part(b.height, underside, trolleyLength/3, 32)
			part(underside-16, underside+40, trolleyLength, beamWidth+28)
		} else {
			part(-50, 5, min(220, b.length/4), 0.66*b.width)
		}
	}
}

package glb

import (
	"slices"

	"github.com/monorail/monorail/editor/spline"
)

// section is a convex cross-section. Its corners run clockwise, looking forward.
type section []sectionCorner

// sectionCorner is a corner of a section, with the paint of the side that follows it.
type sectionCorner struct {
	right, up float64
	paint     paint
}

func (c sectionCorner) offset() spline.Vec3 {
	return spline.Vec3{Y: c.right, Z: c.up}
}

// rectangle is a section of a size, about a middle that is so far to the right and so far up.
func rectangle(p paint, right, up, width, height float64) section {
	return section{
		{right - width/2, up + height/2, p},
		{right + width/2, up + height/2, p},
		{right + width/2, up - height/2, p},
		{right - width/2, up - height/2, p},
	}
}

// sweep draws a section through two frames or more. It is smooth along them, and keeps the section's edges sharp.
func (s *shape) sweep(outline section, frames []frame) {
	for i, from := range outline {
		to := outline[(i+1)%len(outline)]
		outwards := spline.Vec3{Y: from.up - to.up, Z: to.right - from.right}
		outwards = outwards.Scale(1 / outwards.Length())

		side := s.surfaceOf(from.paint)
		var nearFrom, nearTo uint16
		for k, at := range frames {
			normal := at.direction(outwards)
			farFrom := side.vertex(at.spot(from.offset()), normal)
			farTo := side.vertex(at.spot(to.offset()), normal)
			if k > 0 {
				side.polygon(nearFrom, nearTo, farTo, farFrom)
			}
			nearFrom, nearTo = farFrom, farTo
		}
	}
}

// closeStart puts a face over the start of a sweep.
func (s *shape) closeStart(p paint, outline section, at frame) {
	corners := outline.cornersAt(at)
	slices.Reverse(corners)
	s.face(p, corners...)
}

// closeEnd puts a face over the end of a sweep.
func (s *shape) closeEnd(p paint, outline section, at frame) {
	s.face(p, outline.cornersAt(at)...)
}

func (s section) cornersAt(at frame) []spline.Vec3 {
	corners := make([]spline.Vec3, len(s))
	for i, corner := range s {
		corners[i] = at.spot(corner.offset())
	}
	return corners
}

// bar is a sweep of one paint, closed at both ends.
func (s *shape) bar(outline section, frames []frame) {
	s.sweep(outline, frames)
	s.closeStart(outline[0].paint, outline, frames[0])
	s.closeEnd(outline[0].paint, outline, frames[len(frames)-1])
}

// box stands on the middle of its base, which is measured from a frame. One with no height is left out.
func (s *shape) box(p paint, at frame, base, size spline.Vec3) {
	if size.Z <= 0 {
		return
	}
	middle := base.Add(spline.Vec3{Z: size.Z / 2})
	halfLength := spline.Vec3{X: size.X / 2}
	back := at.movedTo(at.spot(middle.Sub(halfLength)))
	front := at.movedTo(at.spot(middle.Add(halfLength)))
	s.bar(rectangle(p, 0, 0, size.Y, size.Z), []frame{back, front})
}

package glb

// panel is an upright strip of a wagon's shell.
type panel int

const (
	wall panel = iota
	window
	door
)

// outlineCorner is a corner of a body as seen from above, in centimetres.
type outlineCorner struct {
	x, y float64
	// end is +1 on the front and −1 on the back, which lean inwards, and 0 along a side.
	end   float64
	onCab bool
	// next is the panel that follows it.
	next panel
}

// sidePanels has where each panel of a side begins, as a share of the body's length from its middle.
var sidePanels = []struct {
	from  float64
	panel panel
}{
	{-0.34, window}, {-0.25, wall}, {-0.235, door}, {-0.145, wall},
	{-0.13, window}, {-0.01, wall}, {0.01, window}, {0.13, wall},
	{0.145, door}, {0.235, wall}, {0.25, window}, {0.34, wall},
}

// outline runs anticlockwise as seen from above: along the right side, round the front, and likewise back.
func (b body) outline() []outlineCorner {
	corners := b.halfOutline(b.cabAhead)
	for _, corner := range b.halfOutline(b.cabBehind) {
		corner.x, corner.y, corner.end = -corner.x, -corner.y, -corner.end
		corners = append(corners, corner)
	}
	return corners
}

// halfOutline is the right side and the front. A cab has deeper corners, and a windscreen that wraps round them.
func (b body) halfOutline(isCab bool) []outlineCorner {
	front, side := b.length/2, b.width/2
	var corners []outlineCorner
	for _, part := range sidePanels {
		corners = append(corners, outlineCorner{x: part.from * b.length, y: side, next: part.panel})
	}

	chamfer, face := 20*b.detailScale(), wall
	if isCab {
		chamfer, face = 50*b.detailScale(), window
	}
	shoulder := front - chamfer
	return append(corners,
		outlineCorner{x: shoulder, y: side, next: face, end: 1, onCab: isCab},
		outlineCorner{x: front, y: side - chamfer, next: face, end: 1, onCab: isCab},
		outlineCorner{x: front, y: chamfer - side, next: face, end: 1, onCab: isCab},
		outlineCorner{x: shoulder, y: -side, next: wall, end: 1, onCab: isCab},
	)
}

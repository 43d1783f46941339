package spline

// Box is an axis-aligned bounding box.
type Box struct {
	Low, High Vec3
}

// BoxOf returns the box round one or more points.
func BoxOf(points ...Vec3) Box {
	box := Box{points[0], points[0]}
	for _, point := range points[1:] {
		box = box.Union(Box{point, point})
	}
	return box
}

// Union returns the box round both.
func (b Box) Union(other Box) Box {
	return Box{
		Low:  Vec3{min(b.Low.X, other.Low.X), min(b.Low.Y, other.Low.Y), min(b.Low.Z, other.Low.Z)},
		High: Vec3{max(b.High.X, other.High.X), max(b.High.Y, other.High.Y), max(b.High.Z, other.High.Z)},
	}
}

// Intersects says whether two boxes share a point.
func (b Box) Intersects(other Box) bool {
	return b.Low.X <= other.High.X && other.Low.X <= b.High.X &&
		b.Low.Y <= other.High.Y && other.Low.Y <= b.High.Y &&
		b.Low.Z <= other.High.Z && other.Low.Z <= b.High.Z
}

// Contains says whether another box lies within this one.
func (b Box) Contains(other Box) bool {
	return b.Union(other) == b
}

// Grown returns the box with a margin all round.
func (b Box) Grown(margin float64) Box {
	half := Vec3{X: margin, Y: margin, Z: margin}
	return Box{Low: b.Low.Sub(half), High: b.High.Add(half)}
}

// gapSquared is the squared distance from the box to a point, 0 inside it.
func (b *Box) gapSquared(point Vec3) float64 {
	x := outside(point.X, b.Low.X, b.High.X)
	y := outside(point.Y, b.Low.Y, b.High.Y)
	z := outside(point.Z, b.Low.Z, b.High.Z)
	return x*x + y*y + z*z
}

func outside(value, low, high float64) float64 {
	switch {
	case value < low:
		return low - value
	case value > high:
		return value - high
	default:
		return 0
	}
}

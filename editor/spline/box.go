package spline

// box is an axis-aligned bounding box.
type box struct {
	low, high Vec3
}

func boxAt(point Vec3) box {
	return box{point, point}
}

func (b box) union(other box) box {
	return box{
		low:  Vec3{min(b.low.X, other.low.X), min(b.low.Y, other.low.Y), min(b.low.Z, other.low.Z)},
		high: Vec3{max(b.high.X, other.high.X), max(b.high.Y, other.high.Y), max(b.high.Z, other.high.Z)},
	}
}

// gapSquared is the squared distance from the box to a point, 0 inside it.
func (b *box) gapSquared(point Vec3) float64 {
	x := outside(point.X, b.low.X, b.high.X)
	y := outside(point.Y, b.low.Y, b.high.Y)
	z := outside(point.Z, b.low.Z, b.high.Z)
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

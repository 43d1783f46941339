package spline

// bernstein is a quintic on [0, 1], in the Bernstein basis.
type bernstein [6]float64

// gapSlope returns P(t)·P′(t): half the slope of the squared gap to the origin.
func gapSlope(p *cubic) bernstein {
	k0 := p.a.Dot(p.b)
	k1 := 2*p.a.Dot(p.c) + p.b.Dot(p.b)
	k2 := 3 * (p.a.Dot(p.d) + p.b.Dot(p.c))
	k3 := 4*p.b.Dot(p.d) + 2*p.c.Dot(p.c)
	k4 := 5 * p.c.Dot(p.d)
	k5 := 3 * p.d.Dot(p.d)

	return bernstein{
		k0,
		k0 + 0.2*k1,
		k0 + 0.4*k1 + 0.1*k2,
		k0 + 0.6*k1 + 0.3*k2 + 0.1*k3,
		k0 + 0.8*k1 + 0.6*k2 + 0.4*k3 + 0.2*k4,
		k0 + k1 + k2 + k3 + k4 + k5,
	}
}

// signChanges counts zero as positive.
func (b *bernstein) signChanges() int {
	changes := 0
	for i := 1; i < len(b); i++ {
		if (b[i-1] < 0) != (b[i] < 0) {
			changes++
		}
	}
	return changes
}

// halves splits the polynomial at ½, by de Casteljau's construction.
func (b *bernstein) halves() (left, right bernstein) {
	right = *b
	for row := range left {
		left[row] = right[0]
		for i := range len(right) - 1 - row {
			right[i] = (right[i] + right[i+1]) / 2
		}
	}
	return left, right
}

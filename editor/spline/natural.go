package spline

import "math"

// naturalSweeps is enough for full precision: each equation's diagonal is at
// least twice the rest of its row, so a sweep at least halves the error.
const naturalSweeps = 60

// naturalSteps is the steps per centimetre that a tangent is rounded to.
const naturalSteps = 1 << 30

// naturalTangents solves for the free tangents that leave no jump in curvature.
//
// Gauss–Seidel relaxation treats loops, open ends and fixed knots alike, where
// elimination would need a case for each. Rounding keeps an edit local: a
// knot's influence falls below one step within some twenty-five knots, so
// segments beyond that come out identical and are not baked again.
func (s *Shape) naturalTangents() []tangents {
	solved := make([]tangents, len(s.Knots))
	var free []int
	for i := range s.Knots {
		fixed, ok := s.fixedTangents(i)
		if ok {
			solved[i] = fixed
		} else {
			free = append(free, i)
		}
	}

	for range naturalSweeps {
		settled := true
		for _, i := range free {
			tangent := s.relax(i, solved)
			settled = settled && tangent == solved[i].leave
			solved[i] = tangents{tangent, tangent}
		}
		if settled {
			break
		}
	}
	return solved
}

// relax solves one knot's equation, given its neighbours' present tangents.
// Each segment at the knot adds 2·T + (its far tangent) = 3·(its chord).
func (s *Shape) relax(i int, solved []tangents) Vec3 {
	var sum Vec3
	weight := 0.0
	if s.hasSegment(i - 1) {
		sum = sum.Add(s.chord(i - 1).Scale(3).Sub(solved[s.wrap(i-1)].leave))
		weight += 2
	}
	if s.hasSegment(i) {
		sum = sum.Add(s.chord(i).Scale(3).Sub(solved[s.wrap(i+1)].arrive))
		weight += 2
	}
	return Vec3{roundToStep(sum.X / weight), roundToStep(sum.Y / weight), roundToStep(sum.Z / weight)}
}

func roundToStep(value float64) float64 {
	return math.Floor(value*naturalSteps+0.5) / naturalSteps
}

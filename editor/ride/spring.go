package ride

import "math"

// spring is a damped oscillator, x″ = −ω²·(x − target) − 2ζω·x′.
//
// While the target holds still the equation has a closed form, so a step is one
// 2×2 matrix with no error, and no stiffness can make it unstable.
type spring struct {
	omega float64
	// decayRate is that of its slowest motion, in 1/s.
	decayRate float64
	// The rows of the matrix, which acts on the offset from the target and the velocity.
	offset, velocity [2]float64
}

func newSpring(stiffness, dampingRatio, step float64) spring {
	omega := math.Sqrt(stiffness)
	drag := dampingRatio * omega
	beat := omega * math.Sqrt(math.Abs(1-dampingRatio*dampingRatio))

	// The three kinds of damping differ only in these two functions, and meet as beat nears 0.
	even, odd, decayRate := 1.0, step, drag
	switch {
	case dampingRatio < 1:
		even, odd = math.Cos(beat*step), math.Sin(beat*step)/beat
	case dampingRatio > 1:
		even, odd = math.Cosh(beat*step), math.Sinh(beat*step)/beat
		decayRate = drag - beat
	}

	decay := math.Exp(-drag * step)
	return spring{
		omega:     omega,
		decayRate: decayRate,
		offset:    [2]float64{decay * (even + drag*odd), decay * odd},
		velocity:  [2]float64{-decay * stiffness * odd, decay * (even - drag*odd)},
	}
}

// swing is a body on a spring, in degrees and degrees a second.
type swing struct {
	angle, velocity float64
	// previous is the angle a step ago.
	previous float64
}

func (s *spring) step(body swing, target float64) swing {
	offset := body.angle - target
	return swing{
		angle:    target + s.offset[0]*offset + s.offset[1]*body.velocity,
		velocity: s.velocity[0]*offset + s.velocity[1]*body.velocity,
		previous: body.angle,
	}
}

// reach bounds how far from upright a body can still swing with no target. It only ever falls.
func (s *spring) reach(body swing) float64 {
	return math.Hypot(body.angle, body.velocity/s.omega)
}

// overshoot is how far a body can be thrown by any target that stays within ±1: the area under the
// size of the spring's response to an impulse.
func overshoot(dampingRatio float64) float64 {
	if dampingRatio >= 1 {
		return 1
	}
	return 1 / math.Tanh(math.Pi*dampingRatio/(2*math.Sqrt(1-dampingRatio*dampingRatio)))
}

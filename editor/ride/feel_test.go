package ride

import (
	"math"
	"testing"

	"github.com/monorail/monorail/editor/layout"
)

func TestTheHashAndTheShakesMatchTheRules(t *testing.T) {
	if got := mix(1); got != 0x688990c0 {
		t.Errorf("mix(1) = %#x", got)
	}
	feel := &layout.Feel{Seed: 7, ShakeSpacing: 5000}
	for k, want := range []float64{3304.643025, 6143.018263} {
		if got := shakePlace(feel, float64(k)); math.Abs(got-want) > 1e-6 {
			t.Errorf("shake %d is at %v, want %v", k, got, want)
		}
	}
}

func TestTheSpringFollowsItsClosedFormAtAnyStep(t *testing.T) {
	// With ω = 10, let go at rest one degree short of the target.
	critical := func(t float64) float64 { return (1 + 10*t) * math.Exp(-10*t) }
	shortfalls := map[float64]func(t float64) float64{
		0.6:       func(t float64) float64 { return math.Exp(-6*t) * (math.Cos(8*t) + 0.75*math.Sin(8*t)) },
		1 - 1e-15: critical,
		1:         critical,
		1 + 1e-15: critical,
		1.25:      func(t float64) float64 { return (4*math.Exp(-5*t) - math.Exp(-20*t)) / 3 },
	}
	for damping, shortfall := range shortfalls {
		for _, step := range []float64{1.0 / tickRate, 0.3} {
			spring, body := newSpring(100, damping, step), swing{}
			for i := 1.0; i*step < 2; i++ {
				body = spring.step(body, 1)
				if want := 1 - shortfall(i*step); math.Abs(body.angle-want) > 1e-12 {
					t.Fatalf("damping %v, step %v: angle %v is %v, want %v", damping, step, i, body.angle, want)
				}
			}
		}
	}
}

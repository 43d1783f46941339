package ride_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

func TestLegTimeHasItsClosedForm(t *testing.T) {
	// Each ramp is 50 m to or from 10 m/s, and the 700 m between them take 70 s.
	for exponent, rampTime := range map[float64]float64{
		0.5: 10 - 0.005,
		1:   5 + 5*math.Log(1000),
		2:   5 * (2*math.Sqrt(1000) - 1),
	} {
		train := trainOf(shuttle(func(l *layout.Layout) {
			l.Configs[0].AccelExponent, l.Configs[0].DecelExponent = exponent, exponent
		}))
		expectNear(t, "arrival", firstLegs(train, 1).Legs[0].Arrive, 70+2*rampTime, 1e-6)
	}
}

func TestPhasesAgreeWithIntegratingTheRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := shuttle()
		if rapid.Bool().Draw(t, "loop") {
			squareLoop(source)
			source.Stations = source.Stations[:1+upTo(t, "more stations", 1)]
		}
		source.Configs[0] = drawConfig(t)
		source.Trains[0].Reverse = rapid.Bool().Draw(t, "reverse")
		source.Stations[0].LegSpeed = oneOf(t, "leg speed", 0, drawSpeed(t, "leg speed", 900))
		for range upTo(t, "zones", 4) {
			drawZone(t)(source)
		}

		train := trainOf(source)
		journey := firstLegs(train, 1)
		expectLegFollowsRule(t, journey, newRule(source, train, journey.Legs[0]))
	})
}

func expectLegFollowsRule(t rapid.TB, journey ride.Journey, r rule) {
	const samples = 40
	var reached, elapsed float64
	for i := 1; i < samples; i++ {
		time := r.leg.Arrive * float64(i) / samples
		state := r.train.StateAt(journey, time)
		x := float64(r.leg.Direction) * (state.Head - r.leg.From)
		if curve := r.train.Track.Curve; curve.Closed() {
			x = curve.Normalize(x)
		}
		if x < reached {
			t.Fatalf("at %v s the head went back from %v to %v", time, reached, x)
		}

		elapsed += r.timeBetween(reached, x)
		reached = x
		expectNear(t, "time by the rule", elapsed, time, 1e-3)
		expectNear(t, "speed", state.Speed, r.speed(x), 0.1)
	}
	expectNear(t, "arrival", r.leg.Arrive, elapsed+r.timeBetween(reached, r.leg.Length), 1e-3)
}

// rule is v(x) as docs/ride-rules.md writes it.
type rule struct {
	train  *ride.Train
	leg    ride.Leg
	cruise float64
	zones  []zonePass
}

// zonePass is where, along the leg, the head enters a zone and the tail leaves it.
type zonePass struct {
	enter, leave, speed float64
}

func newRule(source *layout.Layout, train *ride.Train, leg ride.Leg) rule {
	r := rule{train: train, leg: leg, cruise: train.Config.MaxSpeed}
	if legSpeed := train.Track.Station(leg.To).Record.LegSpeed; legSpeed > 0 {
		r.cruise = legSpeed
	}
	r.cruise = max(r.cruise, train.Config.MinApproachSpeed)

	curve := train.Track.Curve
	for _, zone := range source.Zones {
		enter := zone.Offset - leg.From
		if leg.Direction == ride.Backward {
			enter = leg.From - (zone.Offset + zone.Length)
		}
		entries := []float64{enter}
		if lap := curve.Length(); curve.Closed() {
			enter = math.Mod(enter, lap)
			entries = []float64{enter - 2*lap, enter - lap, enter, enter + lap, enter + 2*lap}
		}
		for _, enter := range entries {
			r.zones = append(r.zones, zonePass{enter, enter + zone.Length + train.Length, zone.Speed})
		}
	}
	return r
}

func (r rule) speed(x float64) float64 {
	c := r.train.Config
	a, b := c.AccelDistance, c.StartSlowingDistance
	launch := r.fraction(x/a, c.AccelExponent, c.AccelCurve)
	braking := r.fraction((r.leg.Length-x)/b, c.DecelExponent, c.DecelCurve)

	speed := max(r.cruise*min(launch, braking), c.MinApproachSpeed)
	for _, zone := range r.zones {
		room := max(zone.enter-x, 0)/b + max(x-zone.leave, 0)/a
		speed = min(speed, math.Sqrt(zone.speed*zone.speed+r.cruise*r.cruise*room))
	}
	return speed
}

func (r rule) fraction(alpha, exponent float64, keys [][2]float64) float64 {
	alpha = min(max(alpha, 0), 1)
	if !r.train.Config.UseCurves {
		return math.Pow(alpha, exponent)
	}
	i := 1
	for keys[i][0] < alpha {
		i++
	}
	before, after := keys[i-1], keys[i]
	return before[1] + (after[1]-before[1])*(alpha-before[0])/(after[0]-before[0])
}

// timeBetween integrates 1/v. It cuts at every key, zone edge and phase, so that
// no narrow dip or bump is stepped over. A needless cut cannot change the answer.
func (r rule) timeBetween(from, to float64) float64 {
	c := r.train.Config
	cuts := []float64{from, to}
	for _, key := range slices.Concat(c.AccelCurve, c.DecelCurve) {
		cuts = append(cuts, key[0]*c.AccelDistance, r.leg.Length-key[0]*c.StartSlowingDistance)
	}
	for _, zone := range r.zones {
		cuts = append(cuts, zone.enter, zone.leave)
	}
	phaseEnd := 0.0
	for _, phase := range r.leg.Phases {
		phaseEnd += phase.Length
		cuts = append(cuts, phaseEnd)
	}
	cuts = slices.DeleteFunc(cuts, func(x float64) bool { return x < from || x > to })
	slices.Sort(cuts)

	time := 0.0
	for i := range len(cuts) - 1 {
		time += integrate(func(x float64) float64 { return 1 / r.speed(x) }, cuts[i], cuts[i+1])
	}
	return time
}

// integrate is Simpson's rule, split until that makes no difference. The split
// is uneven, since on round numbers two even estimates can agree by chance.
func integrate(f func(float64) float64, from, to float64) float64 {
	simpson := func(from, to float64) float64 {
		return (to - from) * (f(from) + 4*f((from+to)/2) + f(to)) / 6
	}
	split := from + (to-from)/math.Phi
	coarse, fine := simpson(from, to), simpson(from, split)+simpson(split, to)
	if math.Abs(fine-coarse) < 1e-8 {
		return fine
	}
	return integrate(f, from, split) + integrate(f, split, to)
}

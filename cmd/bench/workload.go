package main

import (
	"math"
	"math/rand/v2"

	"github.com/monorail/monorail/editor/spline"
)

// workload is what every contender's geometry is measured on. web/bench reads it as JSON.
type workload struct {
	// Line is 200 points and about 10 km.
	Line []spline.Vec3 `json:"line"`
	// Distances and Targets are what to look up on the line, in an order that no cache foresees.
	Distances []float64     `json:"distances"`
	Targets   []spline.Vec3 `json:"targets"`
	// Truth and Probes are the right answers, worked out without our geometry.
	Truth  []sample `json:"truth"`
	Probes []probe  `json:"probes"`
}

// sample is the true position at a distance.
type sample struct {
	Distance float64     `json:"distance"`
	Position spline.Vec3 `json:"position"`
}

// probe is a target, and how far it is from the nearest of a great many spots on the line.
type probe struct {
	Target spline.Vec3 `json:"target"`
	Gap    float64     `json:"gap"`
}

const (
	linePoints     = 200
	lookups        = 50_000
	probes         = 2000
	scatteringStep = 7919 // a prime, so that stepping by it visits every index once
)

// aside is how far from a point a target or a station is.
var aside = spline.Vec3{X: 300, Y: 300, Z: 300}

func newWorkload() workload {
	line := randomLine(linePoints)
	work := workload{Line: line, Truth: trueSamples(line), Probes: probesAround(line)}

	length := work.Truth[len(work.Truth)-1].Distance
	for i := range lookups {
		work.Distances = append(work.Distances, length*float64(i*scatteringStep%lookups)/lookups)
	}
	for i := range linePoints {
		work.Targets = append(work.Targets, line[i*scatteringStep%linePoints].Add(aside))
	}
	return work
}

// probesAround scatters targets from 1 m to 1 km off the line, where other stretches of it compete to be the nearest.
func probesAround(line []spline.Vec3) []probe {
	const spotsPerSegment = 1000
	var spots []spline.Vec3
	for step := range (len(line) - 1) * spotsPerSegment {
		spots = append(spots, catmullRom(line, step/spotsPerSegment, float64(step%spotsPerSegment)/spotsPerSegment))
	}
	spots = append(spots, line[len(line)-1])

	random := rand.New(rand.NewPCG(1, 2))
	scattered := make([]probe, probes)
	for i := range scattered {
		offset := spline.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
		reach := 100 * math.Pow(1000, random.Float64())
		target := spots[random.IntN(len(spots))].Add(offset.Scale(reach / offset.Length()))

		scattered[i] = probe{Target: target, Gap: math.Inf(1)}
		for _, spot := range spots {
			scattered[i].Gap = min(scattered[i].Gap, spot.Sub(target).Length())
		}
	}
	return scattered
}

// randomLine takes steps of 25 to 75 m, turning by up to 34° and sloping by up to 5%.
func randomLine(count int) []spline.Vec3 {
	state := int64(1)
	random := func() float64 { // Park and Miller's generator
		state = state * 48271 % math.MaxInt32
		return float64(state) / math.MaxInt32
	}

	points := []spline.Vec3{{Z: 1000}}
	heading := 0.0
	for len(points) < count {
		step := 2500 + 5000*random()
		heading += 1.2 * (random() - 0.5)
		direction := spline.Vec3{X: math.Cos(heading), Y: math.Sin(heading), Z: 0.1 * (random() - 0.5)}
		points = append(points, points[len(points)-1].Add(direction.Scale(step)))
	}
	return points
}

// trueSamples measures a fine polyline along the curve, with Richardson's correction.
func trueSamples(points []spline.Vec3) []sample {
	const stepsPerSegment, stepsPerSample = 2000, 137

	var samples []sample
	distance := 0.0
	for step := range (len(points) - 1) * stepsPerSegment {
		at := func(fraction float64) spline.Vec3 {
			return catmullRom(points, step/stepsPerSegment, (float64(step%stepsPerSegment)+fraction)/stepsPerSegment)
		}
		start, middle, end := at(0), at(0.5), at(1)
		if step%stepsPerSample == 0 {
			samples = append(samples, sample{Distance: distance, Position: start})
		}

		halves := middle.Sub(start).Length() + end.Sub(middle).Length()
		distance += halves + (halves-end.Sub(start).Length())/3
	}
	return samples
}

// catmullRom is the curve that uniform smoothing gives, and that the peer draws too.
func catmullRom(points []spline.Vec3, segment int, t float64) spline.Vec3 {
	tangent := func(i int) spline.Vec3 {
		before, after := max(i-1, 0), min(i+1, len(points)-1)
		return points[after].Sub(points[before]).Scale(1 / float64(after-before))
	}
	u := 1 - t
	fromStart := points[segment].Scale(1 + 2*t).Add(tangent(segment).Scale(t))
	fromEnd := points[segment+1].Scale(1 + 2*u).Sub(tangent(segment + 1).Scale(u))
	return fromStart.Scale(u * u).Add(fromEnd.Scale(t * t))
}

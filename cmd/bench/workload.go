package main

import (
	"math"

	"github.com/monorail/monorail/editor/spline"
)

// workload is what every contender is measured on. web/bench reads it as JSON.
type workload struct {
	// Line is 200 points and about 10 km. Long is the same line carried on to 10,000 points.
	Line []spline.Vec3 `json:"line"`
	Long []spline.Vec3 `json:"long"`
	// Distances and Targets are what to look up on the line, in an order that no cache foresees.
	Distances []float64     `json:"distances"`
	Targets   []spline.Vec3 `json:"targets"`
	Truth     []sample      `json:"truth"`
	// DragPoints is how much of the long line a dragged track has, and DragStations are placed by hand beside it.
	DragPoints   int           `json:"dragPoints"`
	DragStations []spline.Vec3 `json:"dragStations"`
}

// sample is the true position at a distance.
type sample struct {
	Distance float64     `json:"distance"`
	Position spline.Vec3 `json:"position"`
}

const (
	linePoints     = 200
	longPoints     = 10_000
	lookups        = 50_000
	dragPoints     = 2000
	dragStations   = 200
	scatteringStep = 7919 // a prime, so that stepping by it visits every index once
)

// aside is how far from a point a target or a station is.
var aside = spline.Vec3{X: 300, Y: 300, Z: 300}

func newWorkload() workload {
	long := wanderingLine(longPoints)
	work := workload{Line: long[:linePoints], Long: long, DragPoints: dragPoints}
	work.Truth = trueSamples(work.Line)

	length := work.Truth[len(work.Truth)-1].Distance
	for i := range lookups {
		work.Distances = append(work.Distances, length*float64(i*scatteringStep%lookups)/lookups)
	}
	for i := range linePoints {
		work.Targets = append(work.Targets, long[i*scatteringStep%linePoints].Add(aside))
	}
	for i := range dragStations {
		work.DragStations = append(work.DragStations, long[i*dragPoints/dragStations].Add(aside))
	}
	return work
}

// wanderingLine takes steps of 25 to 75 m, turning by up to 34° and sloping by up to 5%.
func wanderingLine(count int) []spline.Vec3 {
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

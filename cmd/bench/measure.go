package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// figures are one contender's results: seconds for one operation, and an error
// in centimetres. One that it has no way to do is 0.
type figures struct {
	Lookup, Bake, Nearest  float64
	LongBake, Rebake, Drag float64
	Error                  float64
}

func measureInGo(work workload) figures {
	shape := shapeThrough(work.Line)
	curve := spline.Bake(shape)

	var result figures
	for _, truth := range work.Truth {
		result.Error = max(result.Error, curve.PositionAt(truth.Distance).Sub(truth.Position).Length())
	}
	result.Lookup = fastest(len(work.Distances), func(i int) {
		kept = kept.Add(curve.PositionAt(work.Distances[i]))
	})
	result.Nearest = fastest(len(work.Targets), func(i int) { kept.X += curve.Nearest(work.Targets[i]) })
	result.Bake = fastest(10, func(int) { spline.Bake(shape) })

	longShape, moved := shapeThrough(work.Long), shapeThrough(work.Long)
	moved.Knots[len(moved.Knots)/2].Position.Y += 100
	long := spline.Bake(longShape)
	result.LongBake = fastest(1, func(int) { spline.Bake(longShape) })
	result.Rebake = fastest(20, func(int) { long.Rebake(moved) })

	before, after := draggedLayouts(work)
	line := ride.Bake(before)
	result.Drag = fastest(20, func(int) { line.Rebake(after) })
	return result
}

// kept sums results, so that the compiler cannot drop the work.
var kept spline.Vec3

// fastest repeats a batch for a second, and returns the seconds per operation of
// the fastest: other work on the machine can only slow a batch down.
func fastest(batch int, operation func(i int)) float64 {
	least := math.Inf(1)
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); {
		start := time.Now()
		for i := range batch {
			operation(i)
		}
		least = min(least, time.Since(start).Seconds())
	}
	return least / float64(batch)
}

func shapeThrough(points []spline.Vec3) spline.Shape {
	shape := spline.Shape{Smoothing: spline.SmoothingUniform}
	for _, position := range points {
		shape.Knots = append(shape.Knots, spline.Knot{Position: position})
	}
	return shape
}

// draggedLayouts returns a layout before and after one point is moved.
func draggedLayouts(work workload) (before, after *layout.Layout) {
	track := layout.Track{ID: "t", Smoothing: spline.SmoothingUniform}
	for i, position := range work.Long[:work.DragPoints] {
		track.Points = append(track.Points, layout.Point{ID: fmt.Sprint(i), Position: position, Type: layout.PointCurve})
	}
	var stations []layout.Station
	for i, position := range work.DragStations {
		stations = append(stations, layout.Station{ID: fmt.Sprint(i), Track: track.ID, Position: &position})
	}

	moved := track
	moved.Points = slices.Clone(track.Points)
	moved.Points[len(moved.Points)/2].Position.Y += 100
	before = &layout.Layout{Tracks: []layout.Track{track}, Stations: stations}
	after = &layout.Layout{Tracks: []layout.Track{moved}, Stations: stations}
	return before, after
}

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/review"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// nudge is how far a moved point goes.
var nudge = spline.Vec3{Y: 100}

// kept sums results, so that the compiler cannot drop the work.
var kept spline.Vec3

func measureInGo(work workload) (figures, error) {
	shape := shapeThrough(work.Line)
	curve := spline.Bake(shape)

	var result figures
	for _, truth := range work.Truth {
		result.Error = max(result.Error, curve.PositionAt(truth.Distance).Sub(truth.Position).Length())
	}
	result.Lookup = fastest(1, func() {
		var sum spline.Vec3
		for _, distance := range work.Distances {
			sum = sum.Add(curve.PositionAt(distance))
		}
		kept = sum
	}) / float64(len(work.Distances))
	result.Nearest = fastest(1, func() {
		for _, target := range work.Targets {
			kept.X += curve.Nearest(target)
		}
	}) / float64(len(work.Targets))
	result.Bake = fastest(10, func() { spline.Bake(shape) })

	longShape, moved := shapeThrough(work.Long), shapeThrough(withMiddleMoved(work.Long))
	long := spline.Bake(longShape)
	result.LongBake = fastest(1, func() { spline.Bake(longShape) })
	result.Rebake = fastest(20, func() { long.Rebake(moved) })

	dragged := work.Long[:work.DragPoints]
	line := ride.Bake(layoutThrough(dragged, work.DragStations))
	after := layoutThrough(withMiddleMoved(dragged), work.DragStations)
	result.Drag = fastest(20, func() { line.Rebake(after) })

	var err error
	if result.Check, err = measureCheck(work.Line); err != nil {
		return result, err
	}
	result.Command, err = measureCommand(work.Long)
	return result, err
}

// measureCheck times every rule on a shuttle with the default train, a station at every tenth point and a block beside each point.
func measureCheck(points []spline.Vec3) (seconds float64, err error) {
	type record = map[string]any
	var onRail, stations, blocks []record
	for i, position := range points {
		onRail = append(onRail, record{"id": fmt.Sprint(i), "position": position})
		blocks = append(blocks, record{"position": position.Add(spline.Vec3{Y: 1000, Z: -1000})})
		if i%10 == 0 || i == len(points)-1 {
			stations = append(stations, record{"track": "t", "position": position.Add(aside), "align": "center"})
		}
	}
	file, err := json.Marshal(record{
		"configs": []record{{"id": "c"}}, "tracks": []record{{"id": "t", "points": onRail}},
		"stations": stations, "blocks": blocks, "trains": []record{{"track": "t", "config": "c"}},
	})
	if err != nil {
		return 0, err
	}
	source, _, err := layout.Decode(file)
	if err != nil {
		return 0, err
	}

	seconds = fastest(1, func() { _, err = review.Check(context.Background(), source, ride.Bake(source)) })
	return seconds, err
}

// measureCommand times a movePoint from its JSON to the new baked document and its diff.
func measureCommand(points []spline.Vec3) (seconds float64, err error) {
	document := editor.Open(layoutThrough(points, nil))
	middle := len(points) / 2
	to := points[middle].Add(nudge)
	const move = `{"type": "movePoint", "track": "t", "point": "%d", "position": [%v, %v, %v]}`
	text := fmt.Appendf(nil, move, middle, to.X, to.Y, to.Z)

	seconds = fastest(20, func() {
		var command editor.Command
		if command, err = editor.ParseCommand(text); err == nil {
			_, err = document.Execute(command, &editor.History{})
		}
	})
	return seconds, err
}

// fastest repeats a batch of operations for a second, and returns the seconds per
// operation of the fastest: other work on the machine can only slow a batch down.
func fastest(batch int, operation func()) float64 {
	least := math.Inf(1)
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); {
		start := time.Now()
		for range batch {
			operation()
		}
		least = min(least, time.Since(start).Seconds())
	}
	return least / float64(batch)
}

func withMiddleMoved(points []spline.Vec3) []spline.Vec3 {
	moved := slices.Clone(points)
	moved[len(moved)/2] = moved[len(moved)/2].Add(nudge)
	return moved
}

func shapeThrough(points []spline.Vec3) spline.Shape {
	shape := spline.Shape{Smoothing: spline.SmoothingUniform}
	for _, position := range points {
		shape.Knots = append(shape.Knots, spline.Knot{Position: position})
	}
	return shape
}

// layoutThrough has one track, "t", and hand-placed stations. A record's id is its index.
func layoutThrough(points, stations []spline.Vec3) *layout.Layout {
	track := layout.Track{ID: "t", Smoothing: spline.SmoothingUniform}
	for i, position := range points {
		point := layout.Point{ID: fmt.Sprint(i), Order: float64(i), Position: position, Type: layout.PointCurve}
		track.Points = append(track.Points, point)
	}

	built := &layout.Layout{Tracks: []layout.Track{track}}
	for i, position := range stations {
		station := layout.Station{ID: fmt.Sprint(i), Order: float64(i), Track: track.ID, Position: &position}
		built.Stations = append(built.Stations, station)
	}
	return built
}

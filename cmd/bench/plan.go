package main

import (
	"encoding/json"
	"strconv"

	"github.com/monorail/monorail/editor/spline"
)

// plan says how much a layout has of each thing. Its one track, "t", is the wandering line, and a record's id is its index.
type plan struct {
	points, stations, trains, blocks int
	// standing makes every stop wait for the lever.
	standing bool
}

// shuttle is the line that the geometry is measured on, with a station about every 500 m.
var shuttle = plan{points: linePoints, stations: 21, trains: 1}

type record = map[string]any

// file spreads the stations, which are placed by hand, evenly from end to end, and the trains among them.
func (p plan) file() []byte {
	line := wanderingLine(p.points)
	var points, stations, trains, blocks []record
	for i, position := range line {
		points = append(points, record{"id": strconv.Itoa(i), "position": position})
	}

	stop := "timed"
	if p.standing {
		stop = "lever"
	}
	for i := range p.stations {
		beside := line[i*(p.points-1)/(p.stations-1)].Add(aside)
		stations = append(stations, record{"id": strconv.Itoa(i), "track": "t", "position": beside, "align": "center", "stop": stop})
	}
	for i := range p.trains {
		trains = append(trains, record{"track": "t", "config": "c", "startStation": strconv.Itoa(i * p.stations / p.trains)})
	}
	for _, position := range line[:p.blocks] {
		blocks = append(blocks, record{"position": position.Add(spline.Vec3{Y: 1000, Z: -1000})})
	}

	file, err := json.Marshal(record{
		"format": "monorail-layout", "configs": []record{{"id": "c"}}, "tracks": []record{{"id": "t", "points": points}},
		"stations": stations, "trains": trains, "blocks": blocks,
	})
	if err != nil {
		panic(err) // It holds nothing but text and finite numbers.
	}
	return file
}

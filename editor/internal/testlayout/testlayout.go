// Package testlayout builds the layouts on which the checks and their fixes are tested.
package testlayout

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"testing"

	"github.com/monorail/monorail/editor/layout"
)

// Fields are the members of a record in a file.
type Fields = map[string]any

// File is a layout file under construction. It has the track "t", the config "c" and, unless it says otherwise,
// the train "a" and the stations "first" and "last" at the track's ends.
type File struct {
	Points        []Fields
	Track, Config Fields
	Stations      []Fields
	Trains        []Fields
	// Tracks follow the track "t", and Rest has any other member of the file.
	Tracks []Fields
	Rest   Fields
}

// Height is how high a line is unless a test says otherwise, in centimetres.
const Height = 1000

// At returns a point with a position in metres, with its height counted from [Height].
func At(x, y, z float64, more ...Fields) Fields {
	return With(Fields{"position": [3]float64{100 * x, 100 * y, Height + 100*z}}, more...)
}

// Linear makes a point start a straight.
var Linear = Fields{"type": "linear"}

// With returns a copy of some fields with others on top.
func With(fields Fields, more ...Fields) Fields {
	merged := Fields{}
	for _, layer := range append([]Fields{fields}, more...) {
		maps.Copy(merged, layer)
	}
	return merged
}

// Straight is a level line of some metres along X.
func Straight(length float64) []Fields {
	return []Fields{At(0, 0, 0), At(length, 0, 0)}
}

// Arc returns points with exact tangents, 10° apart, on a circle of some metres that leaves the origin along X.
func Arc(radius float64, degrees int) (points []Fields) {
	const step = 10 * math.Pi / 180
	reach := 100 * radius * 4 * math.Tan(step/4) // Three times the Bézier handle of an arc.
	for i := range degrees/10 + 1 {
		sin, cos := math.Sincos(float64(i) * step)
		points = append(points, At(radius*sin, radius*(1-cos), 0, Fields{"type": "custom", "leave": [3]float64{reach * cos, reach * sin}}))
	}
	return points
}

// Bend is a quarter turn of some metres' radius between two straights of 150 m.
func Bend(radius float64) []Fields {
	arc := Arc(radius, 90)
	return append(append([]Fields{At(-150, 0, 0)}, arc...), At(radius, radius+150, 0))
}

// Decode completes the file and reads it.
func (f File) Decode(t testing.TB) *layout.Layout {
	t.Helper()
	points := make([]Fields, len(f.Points))
	for i, point := range f.Points {
		points[i] = With(point, Fields{"id": fmt.Sprint("p", i)})
	}
	if f.Stations == nil {
		f.Stations = Ends(len(points))
	}
	if f.Trains == nil {
		f.Trains = []Fields{{"id": "a"}}
	}

	text, err := json.Marshal(With(Fields{
		"format":   "monorail-layout",
		"configs":  []Fields{With(f.Config, Fields{"id": "c"})},
		"tracks":   append([]Fields{With(f.Track, Fields{"id": "t", "points": points})}, f.Tracks...),
		"stations": eachWith(Fields{"track": "t"}, f.Stations),
		"trains":   eachWith(Fields{"track": "t", "config": "c"}, f.Trains),
	}, f.Rest))
	if err != nil {
		t.Fatal(err)
	}
	source, warnings, err := layout.Decode(text)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("error %v, warnings %q", err, warnings)
	}
	return source
}

// Ends returns a station at each end of a track with a number of points, and any others.
func Ends(points int, others ...Fields) []Fields {
	return append([]Fields{{"id": "first", "point": "p0"}, {"id": "last", "point": fmt.Sprint("p", points-1)}}, others...)
}

func eachWith(defaults Fields, records []Fields) []Fields {
	filled := make([]Fields, len(records))
	for i, record := range records {
		filled[i] = With(defaults, record)
	}
	return filled
}

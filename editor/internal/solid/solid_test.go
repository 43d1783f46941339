package solid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/monorail/monorail/editor/spline"
)

func cube(x, y, z, yaw float64) Solid {
	sin, cos := math.Sincos(yaw * math.Pi / 180)
	return Solid{Center: spline.Vec3{X: x, Y: y, Z: z}, Arms: []spline.Vec3{{X: cos, Y: sin}, {X: -sin, Y: cos}, {Z: 1}}}
}

func TestDepthIsTheShortestWayOut(t *testing.T) {
	ellipse := Cylinder(spline.Vec3{}, spline.Vec3{X: 10}, spline.Vec3{Y: 2}, spline.Vec3{Z: 1})
	round := Cylinder(spline.Vec3{}, spline.Vec3{X: 10}, spline.Vec3{Y: 10}, spline.Vec3{Z: 1})
	// Two rods whose nearest parts are edges, which no face of either separates.
	diagonal := math.Sqrt(0.5)
	alongX := Solid{Arms: []spline.Vec3{{X: 10}, {Y: diagonal, Z: diagonal}, {Y: -diagonal, Z: diagonal}}}
	alongY := Solid{
		Center: spline.Vec3{Z: 2.7},
		Arms:   []spline.Vec3{{Y: 10}, {X: diagonal, Z: diagonal}, {X: -diagonal, Z: diagonal}},
	}

	cases := map[string]struct {
		a, b Solid
		want float64
	}{
		"face to face":             {cube(0, 0, 0, 0), cube(1.75, 0.5, 0, 0), 0.25},
		"apart":                    {cube(0, 0, 0, 0), cube(2.01, 0, 0, 0), 0},
		"a corner into a face":     {cube(0, 0, 0, 0), cube(2.2, 0, 0, 45), math.Sqrt2 - 1.2},
		"edge across edge":         {alongX, alongY, 2*math.Sqrt2 - 2.7},
		"the end of an ellipse":    {ellipse, cube(10.9, 0, 0, 0), 0.1},
		"beside an ellipse":        {ellipse, cube(0, 3.1, 0, 0), 0},
		"the corner that is round": {round, cube(8.2, 8.2, 0, 0), 0},
	}
	for name, c := range cases {
		if got := Depth(c.a, c.b); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAnIndexFindsWhatASearchOfAllWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() Solid { return cube(40*random.Float64(), 40*random.Float64(), 10*random.Float64(), 30) }
	var cubes []Solid
	for range 500 {
		cubes = append(cubes, draw())
	}

	index, found := NewIndex(slices.Clone(cubes)), 0
	for range 100 {
		box := draw().Bounds()
		want := slices.DeleteFunc(slices.Clone(cubes), func(s Solid) bool { return !s.Bounds().Intersects(box) })
		if got := index.AppendNear(nil, box); len(got) != len(want) {
			t.Fatalf("found %d near %v, want %d", len(got), box, len(want))
		}
		found += len(want)
	}
	if found == 0 {
		t.Error("no search met anything")
	}
}

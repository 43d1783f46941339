package glb_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
)

// shuttle has one wagon, on a straight that is so much longer than it.
func shuttle(t *testing.T, leg, wait float64, config string) *layout.Layout {
	t.Helper()
	return decode(t, fmt.Sprintf(`{
		"configs": [{"id": "c" %s}],
		"tracks": [{"id": "t", "points": [{"id": "a", "position": [0, 0, 0]}, {"id": "b", "position": [%v, 0, 0]}]}],
		"stations": [{"track": "t", "point": "a", "wait": %[3]v}, {"track": "t", "point": "b", "wait": %[3]v}],
		"trains": [{"name": "Shuttle", "track": "t", "config": "c", "wagons": [{"length": 1000}]}]
	}`, config, 1000+leg, wait))
}

// withTrains repeats a layout's first train, each time with so many of its first wagon.
func withTrains(source *layout.Layout, trains, wagons int) *layout.Layout {
	source.Trains = slices.Repeat(source.Trains[:1], trains)
	for i := range source.Trains {
		source.Trains[i].ID = fmt.Sprint(i)
		source.Trains[i].Wagons = slices.Repeat(source.Trains[i].Wagons[:1], wagons)
	}
	return source
}

func TestADayLongWaitCutsTheRideAtFourHours(t *testing.T) {
	read := modelOf(t, shuttle(t, 10_000, 86_400, ""))
	if !read.Animations[0].Extras.Cut || read.duration() != 4*60*60 || len(read.data) > 100_000 {
		t.Errorf("it lasts %v s in %d bytes, with %+v", read.duration(), len(read.data), read.Animations[0].Extras)
	}
}

func TestTinyLegsWithNoWaitStillHaveRisingTimes(t *testing.T) {
	read := modelOf(t, shuttle(t, 2, 0, `, "minApproachSpeed": 20000`))
	for _, sampler := range read.Animations[0].Samplers {
		times := read.numbers(sampler.Input)
		if len(times) < 2 || !slices.IsSorted(times) || len(slices.Compact(slices.Clone(times))) < len(times) {
			t.Errorf("the times are %v", times)
		}
	}
}

func TestTrainsPastTheLimitOnWagonsAreLeftStanding(t *testing.T) {
	source := withTrains(shuttle(t, 211_000, 0, `, "minApproachSpeed": 20000`), 11, 200)
	read := modelOf(t, source)
	got := read.Animations[0]
	if !slices.Equal(got.Extras.TrainsLeftStanding, []string{"10"}) || len(got.Channels) != 2*2000 {
		t.Errorf("it has %d channels, with %+v", len(got.Channels), got.Extras)
	}
}

func TestWagonsPastTheLimitOnBodiesAreBoxes(t *testing.T) {
	source := withTrains(shuttle(t, 0, 0, ""), 6, 200)
	for i, train := range source.Trains {
		for k := range train.Wagons {
			train.Wagons[k].Length = float64(1000 + 200*i + k)
		}
	}

	read := modelOf(t, source)
	const beamPlatformsAndBox = 4
	if len(read.Meshes) != 1000+beamPlatformsAndBox {
		t.Errorf("it has %d meshes", len(read.Meshes))
	}
	last := read.Nodes[len(read.Nodes)-1]
	expectNear(t, "the last wagon's scale", vector(last.Scale), spline.Vec3{X: 21.99, Y: 3, Z: 2.8}, 1e-9)
}

func TestARailWithTooManyRingsIsCoarsened(t *testing.T) {
	source := decode(t, `{"tracks": [{"points": [{"position": [0, 0, 0]}]}]}`)
	for i := 1; i <= 40; i++ {
		twisted := layout.Point{ID: fmt.Sprint(i), Position: spline.Vec3{X: float64(i) * 1e5}, Roll: float64(i%2) * 36_000}
		source.Tracks[0].Points = append(source.Tracks[0].Points, twisted)
	}

	const bytesInRing = 360
	read := modelOf(t, source)
	if coarseness := read.Scenes[0].Extras.RailCoarseness; coarseness < 2 || len(read.data) > 250_000*bytesInRing {
		t.Errorf("it has %d bytes at a coarseness of %v", len(read.data), coarseness)
	}
}

func TestALayoutInWhichNothingRunsHasNoAnimation(t *testing.T) {
	for _, source := range []*layout.Layout{decode(t, `{"tracks": []}`), withTrains(shuttle(t, 5000, 0, ""), 1, 0)} {
		if read := modelOf(t, source); len(read.Animations) > 0 {
			t.Errorf("it has the animations %+v", read.Animations)
		}
	}
}

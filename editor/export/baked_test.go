package export_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/export"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
)

func bakedOf(t *testing.T, source *layout.Layout, spacing float64) export.Baked {
	t.Helper()
	file, err := export.JSON(source, spacing)
	if err != nil {
		t.Fatal(err)
	}
	return parse[struct{ Baked export.Baked }](t, file).Baked
}

func lopsided(t *testing.T) *layout.Layout {
	return decode(t, readFile(t, "../interchange/testdata/lopsided.json"))
}

func TestAnInputKeyNamesTheSameSpotAsItsDistance(t *testing.T) {
	source := lopsided(t)
	for i, track := range bakedOf(t, source, 0).Tracks {
		points := source.Tracks[i].Points
		for _, spot := range append(track.Stations, track.Markers...) {
			from := min(int(spot.InputKey), len(points)-1)
			to, u := (from+1)%len(points), spot.InputKey-float64(from)
			hermite := points[from].Position.Scale(2*u*u*u - 3*u*u + 1).Add(track.Points[from].Leave.Scale(u*u*u - 2*u*u + u)).
				Add(points[to].Position.Scale(3*u*u - 2*u*u*u)).Add(track.Points[to].Arrive.Scale(u*u*u - u*u))
			if gap := hermite.Sub(spot.RailPoint).Length(); gap > 0.001 {
				t.Errorf("the key of %s is %v cm off", spot.ID, gap)
			}
		}
	}
}

func TestATimetableHasTheLegsOfTheSimulatedRun(t *testing.T) {
	source := lopsided(t)
	train, simulated := bakedOf(t, source, 0).Trains[0], simulate(t, source, 1000).Trains[0]
	for i, leg := range train.Legs {
		if leg.Depart != simulated.Legs[i].Depart || leg.Arrive != simulated.Legs[i].Arrive {
			t.Errorf("leg %d is %+v, and %+v when simulated", i, leg, simulated.Legs[i])
		}
	}
	if again := simulated.Legs[len(train.Legs)].Depart; math.Abs(again-train.Legs[*train.RepeatFrom].Depart-train.RoundTrip) > 1e-5 {
		t.Errorf("the run repeats at %v, and the round trip is %v", again, train.RoundTrip)
	}
}

func TestSamplesAreEvenAndReachBothEnds(t *testing.T) {
	for _, track := range bakedOf(t, lopsided(t), 700).Tracks {
		step := track.Length / math.Ceil(track.Length/700)
		for i, sample := range track.Samples {
			if math.Abs(sample.Distance-float64(i)*step) > 1e-4 || math.Abs(sample.Up.Dot(sample.Forward)) > 1e-5 {
				t.Fatalf("sample %d of %s is %+v", i, track.ID, sample)
			}
		}
		if last := track.Samples[len(track.Samples)-1]; last.Distance != track.Length {
			t.Errorf("%s ends at %v of %v", track.ID, last.Distance, track.Length)
		}
	}

	_, err := export.JSON(lopsided(t), 0.01)
	if message := fault.From(err).Message; !strings.HasSuffix(message, "samples, and the most is 500000") {
		t.Error(message)
	}
}

func TestTimetablesPastTheLimitAreLeftOutAndSaySo(t *testing.T) {
	source := lopsided(t)
	source.Tracks[0].Points[5].Position = spline.Vec3{X: 1e7}
	for i := range 2000 {
		station := source.Stations[0]
		station.ID, station.Offset = fmt.Sprint(i), float64(4000*(i+1))
		source.Stations = append(source.Stations, station)
	}
	for i := range 30 {
		train := source.Trains[0]
		train.ID = fmt.Sprint(i)
		source.Trains = append(source.Trains, train)
	}

	trains := bakedOf(t, source, 0).Trains
	if first, last := trains[0], trains[len(trains)-1]; first.Omitted || len(first.Legs) < 4000 || !last.Omitted || len(last.Legs) > 0 {
		t.Errorf("the first has %d legs, and the last %d", len(first.Legs), len(last.Legs))
	}
}

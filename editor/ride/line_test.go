package ride_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

func TestStationsAreSortedByDistanceThenID(t *testing.T) {
	onPoint := layout.Station{ID: "on point", Track: "t", Point: "p1", Offset: -300}
	pastEnd := layout.Station{ID: "past end", Track: "t", Point: "p4", Offset: 300}
	track := ride.Bake(shuttle(stations(pastEnd, stationAt("B", 500), onPoint, stationAt("A", 500)))).Track("t")

	for i, want := range []struct {
		id       string
		distance float64
	}{{"A", 500}, {"B", 500}, {"on point", 24_700}, {"past end", 100_000}} {
		expectEqual(t, "id", track.Stations[i].Record.ID, want.id)
		expectNear(t, "distance", track.Stations[i].Distance, want.distance, 0.01)
		expectAt(t, "rail point", track.Stations[i].RailPoint, vec(want.distance, 0))
	}
}

func TestStationsStaySortedThroughAnyEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := drawLayout(t)
		source.Stations = rapid.Permutation(source.Stations).Draw(t, "order in the file")
		line := ride.Bake(source)
		for range 5 {
			sorted := line.Track("t").Stations
			expectEqual(t, "stations", len(sorted), len(source.Stations))
			for i := 1; i < len(sorted); i++ {
				before, after := sorted[i-1], sorted[i]
				if before.Distance > after.Distance || before.Distance == after.Distance && before.Record.ID > after.Record.ID {
					t.Fatalf("%s at %v comes before %s at %v", before.Record.ID, before.Distance, after.Record.ID, after.Distance)
				}
			}

			source = drawEdited(t, source)
			line = line.Rebake(source)
		}
	})
}

func TestRebakeEqualsBake(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := drawLayout(t)
		line := ride.Bake(source)
		for range 4 {
			source = drawEdited(t, source)
			line = line.Rebake(source)
			fresh := ride.Bake(source)

			if !reflect.DeepEqual(line.Track("t").Stations, fresh.Track("t").Stations) {
				t.Fatal("the stations differ")
			}
			if !reflect.DeepEqual(firstLegs(line.Train("a"), 2), firstLegs(fresh.Train("a"), 2)) {
				t.Fatal("the journeys differ")
			}
		}
	})
}

func TestRebakeKeepsWhatAnEditLeftAlone(t *testing.T) {
	source := shuttle()
	line := ride.Bake(source)

	renamed := *source
	renamed.Name = "Harbour line"
	expectEqual(t, "train after a rename", line.Rebake(&renamed).Train("a"), line.Train("a"))

	tuned := *source
	tuned.Configs = slices.Clone(source.Configs)
	tuned.Configs[0].MaxSpeed = 500
	expectEqual(t, "track after tuning", line.Rebake(&tuned).Track("t"), line.Track("t"))
	expectEqual(t, "cruise speed after tuning", line.Rebake(&tuned).Train("a").Config.MaxSpeed, 500)

	moved := line.Rebake(edited(source, stations(stationAt("A", 700)))).Track("t")
	expectEqual(t, "curve after moving a station", moved.Curve, line.Track("t").Curve)
	expectNear(t, "the moved station", moved.Station("A").Distance, 700, 0.01)
}

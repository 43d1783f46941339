package editor_test

import (
	"fmt"
	"testing"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
)

const spawnAll = `{"type": "spawnStationsAtAllPoints", "track": "t"}`

func spawnAt(index int) string {
	return fmt.Sprintf(`{"type": "spawnStationAtPointIndex", "track": "t", "index": %d}`, index)
}

func addStation(x, y int) string {
	return fmt.Sprintf(`{"type": "addStation", "track": "t", "position": [%d, %d, 0]}`, x, y)
}

func TestSpawningSkipsPointsThatHaveAStation(t *testing.T) {
	all := []string{"Station 1 at 0", "Station 2 at 10000", "Market at 20000", "Station 3 at 30000"}
	cases := map[string]struct {
		commands []string
		message  string
		created  int
		stops    []string
	}{
		"at all points":       {[]string{spawnAll}, "Spawned 3 stations, skipped 1", 3, all},
		"at all points again": {[]string{spawnAll, spawnAll}, "Spawned 0 stations, skipped 4", 0, all},
		"at a free point": {
			[]string{spawnAt(3)}, "Spawned Station 1 at point 3", 1, []string{"Market at 20000", "Station 1 at 30000"},
		},
		"at a taken point": {
			[]string{spawnAt(2)}, "Skipped point 2: it has Market already", 0, []string{"Market at 20000"},
		},
		"with names that are still free": {
			[]string{spawnAt(0), spawnAt(1), spawnAll}, "Spawned 1 station, skipped 3", 1, all,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			result := d.run(c.commands...)
			expect(t, c.message, result.Message)
			expect(t, c.created, len(result.Change.Created()))
			expect(t, c.stops, d.stops())
		})
	}
}

func TestASpawnedStationIsCentredOnItsPoint(t *testing.T) {
	d := newTestEditor(t)
	result := d.run(spawnAt(1))
	want := layout.Station{
		ID: result.Change.Created()[0].ID, Order: 2, Name: "Station 1", Track: "t", Point: "p1",
		Stop: layout.StopTimed, Wait: 10, Align: layout.AlignCenter, PlatformLength: 4000, PlatformSide: "left",
	}
	expect(t, want, d.document.Layout.Stations[1])
}

func TestAStationFollowsItsPoint(t *testing.T) {
	detour := create("point t new", `"order": 0, "position": [-10000, 0, 0]`)
	offset := edit(set("station s", `"offset": -300`))
	cases := map[string]struct {
		commands []string
		stop     string
	}{
		"when it is dragged":                 {[]string{movePoint("p2", 23000)}, "Market at 23000"},
		"with its offset kept apart":         {[]string{offset, movePoint("p2", 23000)}, "Market at 22700"},
		"when a point splits an earlier leg": {[]string{insertPoint(4000)}, "Market at 20000"},
		"when a point is put first":          {[]string{edit(detour)}, "Market at 30000"},
		"when an earlier point is deleted":   {[]string{deletePoint("p0")}, "Market at 10000"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			d.run(c.commands...)
			expect(t, []string{c.stop}, d.stops())
			expect(t, "p2", d.document.Layout.Stations[0].Point)
		})
	}
}

func TestAHandPlacedStationSnapsToTheNearestSpot(t *testing.T) {
	cases := map[string]struct {
		commands []string
		stops    []string
	}{
		"beside the rail": {[]string{addStation(4200, 900)}, []string{"Station 1 at 4200", "Market at 20000"}},
		"past its end":    {[]string{addStation(99000, 0)}, []string{"Market at 20000", "Station 1 at 30000"}},
		"again when the rail moves": {
			[]string{addStation(4200, 900), movePoint("p0", -1000)}, []string{"Station 1 at 5200", "Market at 21000"},
		},
		"again when it moves, and is sorted anew": {
			[]string{addStation(4200, 900), edit(set("station s", `"point": null, "position": [100, -50, 70]`))},
			[]string{"Market at 100", "Station 1 at 4200"},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			d.run(c.commands...)
			expect(t, c.stops, d.stops())
		})
	}
}

func TestAHandPlacedStationKeepsThePositionThatItWasGiven(t *testing.T) {
	d := newTestEditor(t)
	result := d.run(addStation(4200, 900))
	station := d.document.Line.Track("t").Station(result.Change.Created()[0].ID)
	expect(t, &spline.Vec3{X: 4200, Y: 900}, station.Record.Position)
	expect(t, spline.Vec3{X: 4200}, station.RailPoint)
}

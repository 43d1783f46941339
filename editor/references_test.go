package editor_test

import (
	"fmt"
	"testing"

	"github.com/monorail/monorail/editor/spline"
)

func TestDeletingItsPointLeavesAStationHandPlacedThere(t *testing.T) {
	cases := map[string]struct {
		command string
		x       float64
	}{
		"by name":    {deletePoint("p2"), 20000},
		"in an edit": {edit(remove("point t p2")), 20000},
		"after a move in the same edit": {
			edit(set("point t p2", `"position": [24000, 0, 0]`), remove("point t p2")), 24000,
		},
		"made in the same edit": {
			edit(
				create("point t new", `"position": [7000, 0, 0]`),
				set("station s", `"point": "new"`),
				remove("point t new"),
			),
			7000,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			d.run(c.command)
			station := d.document.Layout.Stations[0]
			expect(t, "", station.Point)
			expect(t, &spline.Vec3{X: c.x}, station.Position)
			expect(t, []string{fmt.Sprintf("Market at %v", c.x)}, d.stops())
		})
	}
}

func TestDeletingItsPointAnchorsAZoneToANeighbour(t *testing.T) {
	cases := map[string]struct {
		deleted []string
		zones   []string
	}{
		"the one before":              {[]string{"p2"}, []string{"p1 +10500"}},
		"the nearest that is left":    {[]string{"p1", "p2"}, []string{"p0 +20500"}},
		"one after, with none before": {[]string{"p0", "p1", "p2"}, []string{"p3 -9500"}},
		"or it goes with the last":    {[]string{"p0", "p1", "p2", "p3"}, nil},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			var ops []string
			for _, id := range c.deleted {
				ops = append(ops, remove("point t "+id))
			}
			d := newTestEditor(t)
			d.run(edit(ops...))

			var zones []string
			for _, zone := range d.document.Layout.Zones {
				zones = append(zones, fmt.Sprintf("%s %+.0f", zone.Point, zone.Offset))
			}
			expect(t, c.zones, zones)
		})
	}
}

func TestDeletingItsPointAnchorsAMarkerToANeighbour(t *testing.T) {
	d := newTestEditor(t)
	d.run(edit(create("marker m", `"name": "Cue", "track": "t", "point": "p2", "offset": -300`)))
	d.run(edit(remove("point t p2")))

	marker := d.document.Layout.Markers[0]
	expect(t, "p1 +9700", fmt.Sprintf("%s %+.0f", marker.Point, marker.Offset))
}

func TestAPointThatIsDeletedAndMadeAgainKeepsItsStation(t *testing.T) {
	d := newTestEditor(t)
	d.run(edit(remove("point t p2"), create("point t p2", `"order": 3, "position": [21000, 0, 0]`)))
	expect(t, "p2", d.document.Layout.Stations[0].Point)
	expect(t, []string{"Market at 21000"}, d.stops())
}

func TestDeletingATrackTakesAllThatIsOnIt(t *testing.T) {
	d := newTestEditor(t)
	var deleted []string
	for _, diff := range d.run(edit(remove("track t"))).Change.Diffs {
		expect(t, nil, diff.After)
		deleted = append(deleted, diff.ID)
	}
	expect(t, []string{"t", "p0", "p1", "p2", "p3", "s", "z", "a"}, deleted)
}

func TestATrackMadeAndDeletedInOneEditLeavesNothing(t *testing.T) {
	result := newTestEditor(t).run(edit(
		create("track u", `"name": "Spur"`),
		create("train b", `"name": "Blue", "track": "u", "config": "c", "wagons": []`),
		remove("track u"),
	))
	expect(t, nil, result.Change.Diffs)
}

func TestDeletingAStationUnsetsItAsATrainsStart(t *testing.T) {
	d := newTestEditor(t)
	d.run(edit(remove("station s")))
	expect(t, "", d.document.Layout.Trains[0].StartStation)
}

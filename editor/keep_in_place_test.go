package editor_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/monorail/monorail/editor"
	tl "github.com/monorail/monorail/editor/internal/testlayout"
)

// drawRail draws a line that winds along X, so that only a loop's closing segment comes by a second time.
func drawRail(t *rapid.T) tl.File {
	points := make([]tl.Fields, rapid.IntRange(4, 9).Draw(t, "points"))
	for i := range points {
		aside, up := rapid.IntRange(10, 60).Draw(t, "aside"), rapid.IntRange(0, 8).Draw(t, "up")
		kind := tl.Fields{"type": rapid.SampledFrom([]string{"curve", "linear"}).Draw(t, "type")}
		points[i] = tl.At(float64(90*i), float64(aside*(i%3)+i*i), float64(up), kind)
	}

	smoothing := rapid.SampledFrom([]string{"uniform", "centripetal", "natural"}).Draw(t, "smoothing")
	track := tl.Fields{"smoothing": smoothing, "closed": rapid.Bool().Draw(t, "closed")}
	return tl.File{Points: points, Track: track, Stations: []tl.Fields{}}
}

func TestPointCommandsLeaveWhatIsOnRailThatDidNotChange(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		before := tl.WithRecordsAlongTrack(drawRail(r).Decode(t))
		d := &testEditor{t: r, document: editor.Open(before)}

		point := rapid.SampledFrom(d.points()).Draw(r, "point")
		distance := rapid.IntRange(1, int(d.document.Line.Track("t").Curve.Length())-1).Draw(r, "distance")
		to := point.Position
		d.run(rapid.SampledFrom([]string{
			fmt.Sprintf(`{"type": "movePoint", "track": "t", "point": %q, "position": [%v, %v, 3000]}`, point.ID, to.X+700, to.Y-2000),
			fmt.Sprintf(`{"type": "deletePoint", "track": "t", "point": %q}`, point.ID),
			insertPoint(distance),
		}).Draw(r, "command"))
		expect(r, nil, tl.Displaced(before, d.document.Layout))
	})
}

func TestSpawningUsesAPointThatAStationIsOnlyMeasuredFrom(t *testing.T) {
	d := newTestEditor(t)
	d.run(edit(set("station s", `"offset": 3000, "platformOffset": 3000`)))
	expect(t, "Spawned 4 stations", d.run(`{"type": "spawnStationsAtAllPoints", "track": "t"}`).Message)
}

func TestAnUndoOrALateEditLeavesAColleaguesNewerRecordsWhereTheyAre(t *testing.T) {
	const (
		reverse = `{"type": "edit", "author": "ann", %s "ops": [
			{"op": "set", "kind": "point", "track": "t", "id": "p0", "fields": {"order": 4}},
			{"op": "set", "kind": "point", "track": "t", "id": "p1", "fields": {"order": 3}},
			{"op": "set", "kind": "point", "track": "t", "id": "p2", "fields": {"order": 2}},
			{"op": "set", "kind": "point", "track": "t", "id": "p3", "fields": {"order": 1}},
			{"op": "set", "kind": "zone", "id": "z", "fields": {"offset": -1500}}]}`
		place = `{"type": "edit", "author": "bob", "ops": [
			{"op": "create", "kind": "marker", "id": "m", "fields": {"name": "M", "track": "t", "point": "p1", "offset": 4000}},
			{"op": "create", "kind": "zone", "id": "slow",
				"fields": {"name": "Slow", "track": "t", "point": "p1", "offset": 1000, "length": 2000, "speed": 100}},
			{"op": "create", "kind": "station", "id": "new", "fields": {"name": "New", "track": "t", "point": "p1", "offset": 700}}]}`
	)
	for name, row := range map[string]struct{ before, after []string }{
		"an undo":     {[]string{fmt.Sprintf(reverse, ""), place}, []string{`{"type": "undo", "author": "ann"}`}},
		"a late edit": {[]string{place}, []string{fmt.Sprintf(reverse, `"since": 0,`)}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			d.run(row.before...)
			marker := func() float64 {
				track := d.document.Line.Track("t")
				return track.Curve.PositionAt(track.Markers[0].Distance).X
			}
			markerX, stopX := marker(), d.document.Line.Track("t").Station("new").RailPoint.X

			d.run(row.after...)
			expect(t, markerX, marker())
			expect(t, stopX, d.document.Line.Track("t").Station("new").RailPoint.X)
			zone := d.document.Layout.Zones[1]
			expect(t, []float64{-3000, 2000}, []float64{zone.Offset, zone.Length})
			expect(t, nil, d.overwritten)
		})
	}
}

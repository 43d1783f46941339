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

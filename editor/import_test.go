package editor_test

import (
	"testing"

	"github.com/monorail/monorail/editor/fault"
)

func importing(file string) string {
	return `{"type": "import", "layout": ` + file + `}`
}

func TestALayoutIsImportedIntoItselfUnderNewIDsAsOneStep(t *testing.T) {
	d := newTestEditor(t)
	before := d.file()
	expect(t, "Imported 1 track and 1 station", d.run(importing(straightLine)).Message)

	l := d.document.Layout
	track := l.Tracks[1].ID
	expect(t, []int{1, 2, 4}, []int{len(l.Configs), len(l.Tracks), len(l.Tracks[1].Points)})
	expect(t, []string{track, track, track}, []string{l.Stations[1].Track, l.Zones[1].Track, l.Trains[1].Track})
	expect(t, []string{"c", l.Stations[1].ID, "p2"}, []string{l.Trains[1].Config, l.Trains[1].StartStation, l.Stations[1].Point})
	expect(t, []string{"Market at 20000"}, d.stops())

	d.run(`{"type": "undo"}`)
	expect(t, before, d.file())
}

func TestAnImportedConfigThatDiffersIsKeptApart(t *testing.T) {
	d := newTestEditor(t)
	d.run(importing(`{"configs": [{"id": "c", "maxSpeed": 7}], "tracks": [{"id": "u"}], "trains": [{"track": "u", "config": "c"}]}`))
	trains := d.document.Line.Trains
	expect(t, []float64{1500, 7}, []float64{trains[0].Config.MaxSpeed, trains[1].Config.MaxSpeed})
}

func TestTheFirstImportedOriginStays(t *testing.T) {
	d := newTestEditor(t)
	d.run(importing(`{"format": "monorail-layout", "name": "Other", "geoOrigin": {"longitude": 7, "latitude": 51}}`))
	second := d.run(importing(`{"format": "monorail-layout", "geoOrigin": {"longitude": 8, "latitude": 51}}`))
	expect(t, []any{"Straight", 7.0}, []any{d.document.Layout.Name, d.document.Layout.GeoOrigin.Longitude})
	expect(t, []string{"geoOrigin: differs from the layout's own, so the two do not line up"}, second.Warnings)
}

func TestABadImportChangesNothing(t *testing.T) {
	d := newTestEditor(t)
	d.refuses(`{"type": "import"}`, fault.Invalid, "layout: is required")
	d.refuses(importing(`{"tracks": [{"points": [{}]}]}`), fault.Invalid, "layout: tracks[0].points[0].position: is required")
}

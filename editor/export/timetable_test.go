package export

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/monorail/monorail/editor/internal/testlayout"
	"github.com/monorail/monorail/editor/layout"
)

func TestTheTimetableHasLegsMarkersAndTotals(t *testing.T) {
	source, _, err := layout.Decode([]byte(`{
		"configs": [{"id": "c", "maxSpeed": 1000, "minApproachSpeed": 1000, "wagons": [{"length": 1000}]}],
		"tracks": [{"id": "t", "points": [{"id": "p", "position": [0, 0, 0]}, {"id": "q", "position": [11000, 0, 0]}]}],
		"stations": [{"name": "=1+1", "track": "t", "point": "p"}, {"name": "Zoo, \"Süd\"", "track": "t", "point": "q"}],
		"markers": [{"name": "@cue", "track": "t", "point": "p", "offset": 4000}],
		"trains": [
			{"name": "Red", "track": "t", "config": "c"},
			{"name": "007", "track": "t", "config": "c", "atEnd": "stay"},
			{"name": "Bare", "track": "t", "config": "c", "wagons": []}]}`))
	if err != nil {
		t.Fatal(err)
	}

	want := []string{
		"\ufeffTrain,Row,From,To,Marker,Depart (s),Arrive (s),Time (s),Length (m),Top speed (km/h),Reaches cruise,Wait (s)",
		`Red,leg,'=1+1,"Zoo, ""Süd""",,0.00,10.00,10.00,100.00,36.00,yes,10.00`,
		`Red,marker,,,'@cue,,3.00,3.00,,,,`,
		`Red,leg,"Zoo, ""Süd""",'=1+1,,20.00,30.00,10.00,100.00,36.00,yes,10.00`,
		`Red,marker,,,'@cue,,26.00,6.00,,,,`,
		`Red,round trip,,,,,,40.00,200.00,,,`,
		`Red,smallest gap,,'007,,,0.00,,0.00,,,`,
		`'007,leg,'=1+1,"Zoo, ""Süd""",,0.00,10.00,10.00,100.00,36.00,yes,`,
		`'007,marker,,,'@cue,,3.00,3.00,,,,`,
		`'007,whole run,,,,,,10.00,100.00,,,`,
		`'007,smallest gap,,Red,,,0.00,,0.00,,,`,
		`Bare,cannot run,,,,,,,,,,`,
		``,
	}
	if diff := cmp.Diff(want, strings.Split(string(Timetable(source)), "\r\n")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTrainsPastHalfAMillionLinesAreLeftOut(t *testing.T) {
	markers := slices.Repeat([]testlayout.Fields{{"track": "t", "point": "p0", "offset": 50_000}}, 5000)
	trains := make([]testlayout.Fields, 53)
	source := testlayout.File{Points: testlayout.Straight(1000), Trains: trains, Rest: testlayout.Fields{"markers": markers}}.Decode(t)

	// Each train passes every marker on both of its legs.
	if omitted := strings.Count(string(Timetable(source)), ",omitted,"); omitted != 3 {
		t.Errorf("%d trains are left out, want 3", omitted)
	}
}

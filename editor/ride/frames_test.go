package ride_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// framesFile holds one rail a line. web/src/core/ride/rail-frames.test.ts holds the browser to the same answers.
const framesFile = "testdata/frames.jsonl"

type framesCase struct {
	Name  string          `json:"name"`
	Track json.RawMessage `json:"track"`
	// Ups are at the middles of equal stretches of the rail.
	Ups [12]spline.Vec3 `json:"ups"`
}

func grindRail(t *testing.T, track json.RawMessage) *ride.Track {
	t.Helper()
	source, _, err := layout.Decode([]byte(`{"format": "monorail-layout", "tracks": [` + string(track) + `]}`))
	if err != nil {
		t.Fatal(err)
	}
	source.Tracks[0].Grind = layout.GrindGravity
	return ride.Bake(source).Tracks[0]
}

func TestFramesSharedWithTheBrowser(t *testing.T) {
	data, err := os.ReadFile(framesFile)
	if err != nil {
		t.Fatal(err)
	}

	var answers bytes.Buffer
	for line := range bytes.Lines(data) {
		want := throughJSON[framesCase](json.RawMessage(line))
		got, track := want, grindRail(t, want.Track)
		for i := range got.Ups {
			got.Ups[i] = track.SectionAt(track.Curve.Length() * (float64(i) + 0.5) / float64(len(got.Ups))).Up
		}
		if diff := cmp.Diff(want.Ups, got.Ups, cmpopts.EquateApprox(0, 1e-6)); diff != "" && !*update {
			t.Errorf("%s (-want +got); if that is intended, run with -update:\n%s", want.Name, diff)
		}
		if err := json.NewEncoder(&answers).Encode(got); err != nil {
			t.Fatal(err)
		}
	}

	if *update {
		if err := os.WriteFile(framesFile, answers.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAGrindRailIsUpsideDownAtTheTopOfALoopAndABeamIsNot(t *testing.T) {
	const radius, count = 1000, 16
	var positions []spline.Vec3
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / count)
		positions = append(positions, spline.Vec3{X: radius * sin, Z: -radius * cos})
	}
	source := shuttle(rail(positions...), stations(), func(l *layout.Layout) { l.Tracks[0].Closed = true })
	for i := range positions {
		source.Tracks[0].Points[i].Type = layout.PointCurve
	}
	beam := ride.Bake(source)
	expectAt(t, "the beam's up", beam.Tracks[0].SectionAtPoint(count/2).Up, spline.Vec3{Z: 1})

	// Nothing else changes, so this also shows that the bake notices.
	grinding := *source
	grinding.Tracks = []layout.Track{source.Tracks[0]}
	grinding.Tracks[0].Grind, grinding.Tracks[0].GrindRadius = layout.GrindConstant, 12
	tube := beam.Rebake(&grinding).Tracks[0]
	for i, position := range positions {
		expectAt(t, "the tube's up", tube.SectionAtPoint(i).Up, position.Scale(-1.0/radius))
	}
}

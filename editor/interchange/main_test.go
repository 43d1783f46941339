package interchange_test

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

type options = interchange.ImportOptions

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func at(x, y, z float64) spline.Vec3 {
	return spline.Vec3{X: x, Y: y, Z: z}
}

func expectNear(t *testing.T, what string, want, got spline.Vec3, tolerance float64) {
	t.Helper()
	if !(want.Sub(got).Length() <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func expectAbout(t *testing.T, what string, want, got, tolerance float64) {
	t.Helper()
	if !(math.Abs(want-got) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func decoded(path string) *layout.Layout {
	source, _, err := layout.Decode(must(os.ReadFile(path)))
	return must(source, err)
}

// lopsided has no symmetry, every type of point, a loop, and awkward names.
func lopsided() *layout.Layout {
	return decoded("testdata/lopsided.json")
}

func exported(source *layout.Layout, format string) string {
	return string(bytesOf(must(must(interchange.FormatNamed(format)).Export(source, interchange.ExportOptions{}))))
}

func bytesOf(file interchange.File) []byte {
	var written bytes.Buffer
	return must(&written, file.Stream(&written)).Bytes()
}

func imported(t *testing.T, file string, with options) *interchange.Imported {
	t.Helper()
	result, err := interchange.Import(t.Context(), []byte(file), with)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func tracksIn(t *testing.T, file string) []*ride.Track {
	t.Helper()
	return ride.Bake(imported(t, file, options{}).Layout).Tracks
}

func positionsOf(track *ride.Track) (positions []spline.Vec3) {
	for _, point := range track.Points {
		positions = append(positions, point.Position)
	}
	return positions
}

func expectNote(t *testing.T, result *interchange.Imported, part string) {
	t.Helper()
	if !slices.ContainsFunc(result.Notes, func(note string) bool { return strings.Contains(note, part) }) {
		t.Errorf("no note says %q in %q", part, result.Notes)
	}
}

// expectRefusals takes files, and how the refusal of each must start.
func expectRefusals(t *testing.T, cases map[string]string) {
	t.Helper()
	for file, want := range cases {
		_, err := interchange.Import(t.Context(), []byte(file), options{})
		if err == nil || !strings.HasPrefix(fault.From(err).Message, want) {
			t.Errorf("%.200q\n gives %v\n want  %s", file, err, want)
		}
	}
}

// cutBefore gives a file as it would be had its download broken off at the text.
func cutBefore(file, text string) string {
	before, _, _ := strings.Cut(file, text)
	return before
}

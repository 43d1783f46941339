package export_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/monorail/monorail/editor/export"
	"github.com/monorail/monorail/editor/internal/seeded"
	"github.com/monorail/monorail/editor/layout"
)

func TestMain(m *testing.M) {
	seeded.Run(m)
}

// tester is what a test and a property have in common.
type tester interface {
	Helper()
	Fatal(args ...any)
	Fatalf(format string, args ...any)
}

func readFile(t tester, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decode(t tester, data []byte) *layout.Layout {
	t.Helper()
	source, warnings, err := layout.Decode(data)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("Decode: error %v, warnings %q", err, warnings)
	}
	return source
}

func writeJSON(t tester, source *layout.Layout) []byte {
	t.Helper()
	file, err := export.JSON(source, 0)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func parse[T any](t tester, data []byte) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// run is what Simulate writes.
type run struct {
	Trains []struct {
		Stands string
		Legs   []struct{ Depart, Arrive float64 }
		Frames []struct {
			Head, Speed float64
			Wagons      []struct {
				Position, Forward [3]float64
				Roll              float64
			}
		}
	}
}

func simulate(t tester, source *layout.Layout, times ...float64) run {
	t.Helper()
	output, err := export.Simulate(source, times)
	if err != nil {
		t.Fatal(err)
	}
	return parse[run](t, output)
}

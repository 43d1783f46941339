package export_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/export"
)

// tolerances are by field name. Every other number must be exact.
var tolerances = map[string]float64{
	"length": 0.01, "distance": 0.01, "railPoint": 0.01, "leave": 0.01,
	"depart": 0.001, "arrive": 0.001,
	"head": 0.1, "position": 0.1, "speed": 0.1, "forward": 0.0002,
}

func TestVectors(t *testing.T) {
	paths, err := filepath.Glob("../testdata/vectors/*.layout.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no vectors: %v", err)
	}

	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source := decode(t, readFile(t, path))
			expected := parse[struct {
				At              []float64
				Baked, Simulate any
			}](t, readFile(t, strings.Replace(path, ".layout.", ".expected.", 1)))

			exported := parse[map[string]any](t, writeJSON(t, source))
			compare(t, "baked", 0, expected.Baked, exported["baked"])

			simulated, err := export.Simulate(source, expected.At)
			if err != nil {
				t.Fatal(err)
			}
			compare(t, "simulate", 0, expected.Simulate, parse[any](t, simulated))
		})
	}
}

// compare lets got hold more fields than want, but no more list entries.
func compare(t *testing.T, place string, tolerance float64, want, got any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			compare(t, place+"."+name, tolerances[name], value, fields[name])
		}
	case []any:
		entries, _ := got.([]any)
		if len(entries) != len(want) {
			t.Errorf("%s has %d entries, want %d", place, len(entries), len(want))
			return
		}
		for i := range want {
			compare(t, fmt.Sprintf("%s[%d]", place, i), tolerance, want[i], entries[i])
		}
	case float64:
		if number, ok := got.(float64); !ok || math.Abs(number-want) > tolerance {
			t.Errorf("%s = %v, want %v ± %v", place, got, want, tolerance)
		}
	default:
		if got != want {
			t.Errorf("%s = %v, want %v", place, got, want)
		}
	}
}

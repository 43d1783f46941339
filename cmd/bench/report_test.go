package main

import (
	"strings"
	"testing"
)

func TestTheReportComparesTheBestOfEachRound(t *testing.T) {
	var inGo figures
	inGo.keepBest(figures{Lookup: 40e-9, Bake: 2e-3, Nearest: 1e-6, LongBake: 1.5, Rebake: 0.01, Command: 0.03})
	inGo.keepBest(figures{Lookup: 80e-9, Bake: 0.9999e-3, Nearest: 1e-6, LongBake: 2, Rebake: 0.01, Command: 0.03})
	peer := figures{Lookup: 400e-9, Bake: 3e-3, Nearest: 100e-6, Error: 0.017}

	var out strings.Builder
	if err := report(&out, inGo, figures{}, peer); err != nil {
		t.Fatal(err)
	}
	table := strings.Join(strings.Fields(out.String()), " ")
	for _, row := range []string{
		"Position at a distance 40 ns (10.0×) – 400 ns",
		"Bake 200 points 1 ms (3.0×) – 3 ms",
		"Nearest spot 1 µs (100.0×) – 100 µs",
		"Bake 10,000 points 1.5 s – –",
		"through the movePoint command 30 ms (50.0×) – –",
	} {
		if !strings.Contains(table, row) {
			t.Errorf("no row %q in\n%s", row, out.String())
		}
	}
}

func TestACheckIsHeldAgainstTwentyBakesOr50Milliseconds(t *testing.T) {
	for want, measured := range map[string]figures{
		"49 ms, under 50 ms":     {Bake: 1e-3, Check: 0.049},
		"55 ms, NOT under 50 ms": {Bake: 1e-3, Check: 0.055},
		"55 ms, under 60 ms":     {Bake: 3e-3, Check: 0.055},
	} {
		if got := describeCheck(measured); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

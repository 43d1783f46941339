package export_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/monorail/monorail/editor/export"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/samples"
)

func TestAnExportImportsAndExportsToTheSameBytes(t *testing.T) {
	for _, sample := range samples.Layouts() {
		first := writeJSON(t, sample)
		if diff := cmp.Diff(string(first), string(writeJSON(t, decode(t, first)))); diff != "" {
			t.Errorf("%s (-first +second):\n%s", sample.Name, diff)
		}
	}
}

func TestSimulateRefusesTimesThatItCannotShow(t *testing.T) {
	cases := []struct {
		times   []float64
		message string
	}{
		{nil, "at: needs at least one time"},
		{[]float64{1, -1}, "at: needs times of 0 or more seconds, not -1"},
		{[]float64{math.NaN()}, "at: needs times of 0 or more seconds, not NaN"},
		{[]float64{math.Inf(1)}, "at: needs times of 0 or more seconds, not +Inf"},
		{[]float64{1e12}, "at: the run up to 1e+12 s has more than 100,000 legs"},
		{make([]float64, 400_000), "at: 400000 times would give 1200000 wagon poses, and the most is 1000000"},
		{make([]float64, 100_000), "at: has 100000 times, and the sway of these wagons can be worked out for 80687 at once"},
	}
	for _, c := range cases {
		t.Run(c.message, func(t *testing.T) {
			_, err := export.Simulate(samples.Layouts()[0], c.times)
			if got := fault.From(err).Message; got != c.message {
				t.Errorf("got %q, want %q", got, c.message)
			}
		})
	}
}

func TestASimulatedRollDoesNotDependOnTheOtherTimesAskedFor(t *testing.T) {
	source := decode(t, readFile(t, "../samples/park-loop.json"))
	leg := simulate(t, source, 100_000).Trains[0].Legs[1000]
	time := (leg.Depart + leg.Arrive) / 2

	alone := simulate(t, source, time).Trains[0].Frames[0]
	amongOthers := simulate(t, source, time+1, time-0.5, time).Trains[0].Frames[2]
	if alone.Wagons[0].Roll == 0 || !cmp.Equal(alone, amongOthers) {
		t.Errorf("alone the frame is %v and among others %v; want the same, with some roll", alone, amongOthers)
	}
}

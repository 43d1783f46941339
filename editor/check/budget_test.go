package check

import (
	"testing"

	"github.com/monorail/monorail/editor/internal/testlayout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/traffic"
)

// This begins with its budget spent, since a layout that spends it takes many seconds to check.
func TestARailThatRunsThroughTheWagonsAllTheWayIsNotFollowedToItsEnd(t *testing.T) {
	tube := testlayout.Fields{"grind": "constant", "points": []testlayout.Fields{testlayout.At(0, 0, -3), testlayout.At(500, 0, -3)}}
	source := testlayout.File{Points: testlayout.Straight(500), Tracks: []testlayout.Fields{tube}}.Decode(t)
	line := ride.Bake(source)
	s := newChecker(t.Context(), source, line)
	s.overlapWork = maxOverlapWork

	findings, err := s.run(line.Tracks, Clearance)
	if err != nil || len(findings) != 1 || findings[0].To > 5000 || !s.isOverBudget() {
		t.Errorf("error %v, findings %+v", err, findings)
	}
}

func TestARunWithVeryManyPhasesIsFollowedInOnlySomeWagons(t *testing.T) {
	source := testlayout.File{Points: testlayout.Straight(500)}.Decode(t)
	s := newChecker(t.Context(), source, ride.Bake(source))

	if stride := s.wagonStride(10_000, 200); stride != 1 || s.skipsWagons {
		t.Errorf("an ordinary run has the stride %d", stride)
	}
	if stride := s.wagonStride(2*traffic.MaxPhases, 200); stride != 20 || !s.skipsWagons {
		t.Errorf("the longest run has the stride %d, want 20", stride)
	}
}

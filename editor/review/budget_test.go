package review

import (
	"testing"

	"github.com/monorail/monorail/editor/internal/testlayout"
	"github.com/monorail/monorail/editor/ride"
)

// These begin with a budget all but spent, since a layout that spends it takes many seconds to check.

func TestTrainsPastTheLimitOnLegsAreLeftOut(t *testing.T) {
	source := testlayout.File{Points: testlayout.Straight(500), Trains: make([]testlayout.Fields, 3)}.Decode(t)
	line := ride.Bake(source)
	s := newSurvey(t.Context(), source, line)
	s.legs = mostLegs

	if runs := s.runs(line.Track("t")); len(runs) != 1 || s.trainsLeftOut != 2 {
		t.Errorf("%d trains are checked and %d left out, want 1 and 2", len(runs), s.trainsLeftOut)
	}
}

func TestARailThatRunsThroughTheWagonsAllTheWayIsNotFollowedToItsEnd(t *testing.T) {
	tube := testlayout.Fields{"grind": "constant", "points": []testlayout.Fields{testlayout.At(0, 0, -3), testlayout.At(500, 0, -3)}}
	source := testlayout.File{Points: testlayout.Straight(500), Tracks: []testlayout.Fields{tube}}.Decode(t)
	line := ride.Bake(source)
	s := newSurvey(t.Context(), source, line)
	s.overlapWork = mostOverlapWork

	findings, err := s.run(line.Tracks, Clearance)
	if err != nil || len(findings) != 1 || findings[0].To > 5000 || !s.isOvercrowded() {
		t.Errorf("error %v, findings %+v", err, findings)
	}
}

package review

import (
	"testing"

	"github.com/monorail/monorail/editor/internal/testlayout"
	"github.com/monorail/monorail/editor/ride"
)

// This begins with its budget spent, since a layout that spends it takes many seconds to check.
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

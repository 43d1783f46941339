package check

import (
	"testing"

	tl "github.com/monorail/monorail/editor/internal/testlayout"
)

func TestAGrindRailIsHeldToTheRulesOnlyIfItHasATrain(t *testing.T) {
	rails := map[Rule][]tl.Fields{
		Kink:   {tl.At(0, 0, 0, tl.Linear), tl.At(100, 0, 0, tl.Linear), tl.At(200, 50, 0, tl.Linear)},
		Radius: tl.Bend(15),
		Grade:  {tl.At(0, 0, 0), tl.At(100, 0, 60)},
	}
	for rule, points := range rails {
		file := tl.File{Points: points, Track: tl.Fields{"grind": "gravity"}}
		theOnly(t, file.Decode(t), rule)

		file.Trains = []tl.Fields{}
		expect(t, nil, messages(check(t, file.Decode(t)).Findings))
	}
}

func TestAGrindRailIsATubeOfItsRadiusToAPassingTrain(t *testing.T) {
	clashes := func(aside, rise, radius float64) int {
		points := []tl.Fields{tl.At(100, aside, rise), tl.At(200, aside, rise)}
		rail := tl.Fields{"grind": "constant", "grindRadius": radius, "points": points}
		return len(ofRule(check(t, tl.File{Points: tl.Straight(300), Tracks: []tl.Fields{rail}}.Decode(t)), Clearance))
	}
	// Level with the wagons.
	expect(t, 0, clashes(6, -3, 300))
	expect(t, 1, clashes(6, -3, 500))
	// Above their roofs, which a square bar of the same width would reach with its corner.
	expect(t, 0, clashes(6, 3, 500))
}

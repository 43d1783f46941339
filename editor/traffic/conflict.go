package traffic

import (
	"slices"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// MaxConflictTests bounds the search for a layout's conflicts. Past it, rails that may be close count as close.
const MaxConflictTests = 4_000_000

// Conflict is two stretches of rail on which bodies could touch: at a junction or a crossing, or where tracks run close.
// Only one train at a time may be on the one or the other.
type Conflict [2]Side

// Side is one of a conflict's stretches.
type Side struct {
	Track *ride.Track
	ride.Interval
}

// isWholeLoop says that no train can leave the side by going back.
func (s *Side) isWholeLoop() bool {
	return s.Track.Curve.Closed() && s.To-s.From >= s.Track.Curve.Length()-sameOffset
}

// Conflicts is all of a line's. It never changes.
type Conflicts struct {
	All []Conflict
	// AreCoarse says that the search met [MaxConflictTests], so some are larger than they need be.
	AreCoarse bool

	byPair map[trackPair]pairConflicts
}

// trackPair has the ids of two tracks, and all else that their conflicts depend on but their rails and the junctions between them.
type trackPair struct {
	ids    [2]string
	gauges [2]gauge
}

type pairConflicts struct {
	curves   [2]*spline.Curve
	meetings [][2]float64
	found    []overlap
	tests    int
}

// FindConflicts returns a line's conflicts. It reuses what it can of those from before an edit, which may be nil.
func FindConflicts(line *ride.Line, previous *Conflicts) *Conflicts {
	if previous == nil {
		previous = &Conflicts{}
	}
	gauges := gaugesOf(line.Trains)
	var tracks []*ride.Track
	var roots []*envelope
	for _, track := range line.Tracks {
		if g, isUsed := gauges[track]; isUsed && track.Curve.Length() > 0 {
			tracks, roots = append(tracks, track), append(roots, new(newEnvelope(track.Curve, &g, 0, track.Curve.Length())))
		}
	}

	conflicts := &Conflicts{byPair: map[trackPair]pairConflicts{}}
	testsLeft := MaxConflictTests
	for i, a := range tracks {
		for j := i; j < len(tracks); j++ {
			if !roots[i].touches(roots[j]) {
				continue
			}
			b := tracks[j]
			key := trackPair{[2]string{a.ID, b.ID}, [2]gauge{gauges[a], gauges[b]}}
			meetings := line.Network(a.ID).Meetings(a, b)
			pair, isKnown := previous.byPair[key]
			isSame := isKnown && pair.curves == [2]*spline.Curve{a.Curve, b.Curve} && slices.Equal(pair.meetings, meetings)
			if !isSame || pair.tests > testsLeft {
				pair = searchPair(roots[i], roots[j], meetings, pair, testsLeft)
			}

			if testsLeft -= pair.tests; testsLeft > 0 {
				conflicts.byPair[key] = pair
			}
			for _, found := range pair.found {
				conflicts.All = append(conflicts.All, Conflict{paddedSide(a, found[0]), paddedSide(b, found[1])})
			}
		}
	}
	conflicts.AreCoarse = testsLeft <= 0
	return conflicts
}

// paddedSide allows for the step: a leaf that lies across a junction counts as on one side of it.
func paddedSide(track *ride.Track, rail ride.Interval) Side {
	return Side{track, ride.Interval{From: max(rail.From-conflictStep, 0), To: min(rail.To+conflictStep, track.Curve.Length())}}
}

package traffic

import (
	"cmp"
	"slices"
	"sort"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// earlierSearch is what the search of two tracks before an edit still tells: between rails that have not moved, the conflicts
// have not either. A fresh search would cut those rails into other leaves, so its ends may differ from these by a step or two.
// The zero value rules nothing out.
type earlierSearch struct {
	// found has the conflicts that still hold, at their new distances.
	found []overlap

	kept [2][]spline.Kept
	// reach is how far along the rail the test of a spot looks. No rail within it of a track's end counts as kept, so every
	// junction is searched again, which can come or go with no change to the rails.
	reach float64
	// stale has what must be searched again though some of its rail is kept, at the old distances and in the order of the first sides.
	stale        []overlap
	longestStale float64
}

func newEarlierSearch(before pairConflicts, curves [2]*spline.Curve, reach float64) earlierSearch {
	e := earlierSearch{reach: reach}
	if before.curves[0] == nil {
		return e
	}
	var keptBefore [2][]spline.Kept
	for side, previous := range before.curves {
		e.kept[side] = curves[side].DifferenceFrom(previous).Kept
		for _, rail := range e.kept[side] {
			keptBefore[side] = append(keptBefore[side], spline.Kept{From: rail.From - rail.Shift, To: rail.To - rail.Shift, Shift: -rail.Shift})
		}
	}

	for _, old := range before.found {
		if now, isKept := e.unshifted(old, keptBefore); isKept {
			e.found = append(e.found, now)
		} else {
			old = old.widened(reach)
			e.stale, e.longestStale = append(e.stale, old), max(e.longestStale, old[0].To-old[0].From)
		}
	}
	slices.SortFunc(e.stale, func(a, b overlap) int { return cmp.Compare(a[0].From, b[0].From) })
	return e
}

// rulesOut says that a pair has no conflict but those that were found before.
func (e *earlierSearch) rulesOut(pair overlap) bool {
	old, isKept := e.unshifted(pair, e.kept)
	if !isKept {
		return false
	}
	firstFrom := func(distance float64) int {
		return sort.Search(len(e.stale), func(i int) bool { return e.stale[i][0].From >= distance })
	}
	return !slices.ContainsFunc(e.stale[firstFrom(old[0].From-e.longestStale):firstFrom(old[0].To)], old.meets)
}

// unshifted returns the distances that a pair has on the other curves, and false if any rail within reach of it is not kept.
func (e *earlierSearch) unshifted(pair overlap, kept [2][]spline.Kept) (overlap, bool) {
	for side, rail := range pair {
		list := kept[side]
		i := sort.Search(len(list), func(i int) bool { return list[i].To >= rail.To+e.reach })
		if i == len(list) || list[i].From > rail.From-e.reach {
			return overlap{}, false
		}
		pair[side] = ride.Interval{From: rail.From - list[i].Shift, To: rail.To - list[i].Shift}
	}
	return pair, true
}

package ride

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/monorail/monorail/editor/layout"
)

// In centimetres.
const (
	// leastLeg is how far ahead a mark must be to count as ahead.
	leastLeg = 1
	// sharedMark is how near two marks must be to count as one.
	sharedMark = 0.01
	// equallyNear hides rounding when two stations are compared for nearness to a mark.
	equallyNear = 1e-6
)

// mark is where the head stops for a station, in one direction.
type mark struct {
	station *Station
	head    float64
	along   float64 // the head, measured in the direction of travel
}

// target is a station, and how far ahead its mark is.
type target struct {
	station *Station
	ahead   float64
}

func (t *Train) markOf(station *Station, direction Direction) float64 {
	head := station.Distance
	if station.Record.Align == layout.AlignCenter {
		head += direction.times(t.Length / 2)
	}
	return t.keptOnRail(head, direction)
}

// along measures a head in the direction of travel, so that ahead is always higher.
func (t *Train) along(head float64, direction Direction) float64 {
	if t.Track.Curve.Closed() {
		return t.Track.Curve.Normalize(direction.times(head))
	}
	return direction.times(head)
}

func (t *Train) sortedMarks(direction Direction) []mark {
	marks := make([]mark, 0, len(t.Track.Stations))
	for _, station := range t.Track.Stations {
		if station.Record.Stop != layout.StopPass {
			head := t.markOf(station, direction)
			marks = append(marks, mark{station: station, head: head, along: t.along(head, direction)})
		}
	}
	slices.SortFunc(marks, func(a, b mark) int { return cmp.Compare(a.along, b.along) })
	return marks
}

// nextStop finds the nearest mark ahead of a head.
func (t *Train) nextStop(head float64, direction Direction) (target, bool) {
	marks := t.forwardMarks
	if direction == Backward {
		marks = t.backwardMarks
	}
	laps := unrolled{marks: marks(), lap: t.Track.Curve.Length()}
	count := len(laps.marks)
	if t.Track.Curve.Closed() {
		count *= 3 // From just under the seam, the next mark can be two laps up the list.
	}

	from := t.along(head, direction)
	first := sort.Search(count, func(i int) bool { return laps.along(i) > from+leastLeg })
	if first == count {
		return target{}, false
	}

	best := first
	for i := first + 1; i < count && laps.along(i) <= laps.along(first)+sharedMark; i++ {
		if t.winsSharedMark(laps.mark(i), laps.mark(best)) {
			best = i
		}
	}
	return target{station: laps.mark(best).station, ahead: laps.along(best) - from}, true
}

func (t *Train) winsSharedMark(challenger, holder mark) bool {
	lead := t.gapToOwnMark(holder) - t.gapToOwnMark(challenger)
	if math.Abs(lead) > equallyNear {
		return lead > 0
	}
	return challenger.station.Record.ID < holder.station.Record.ID
}

func (t *Train) gapToOwnMark(m mark) float64 {
	gap := math.Abs(m.head - m.station.Distance)
	if t.Track.Curve.Closed() {
		return min(gap, t.Track.Curve.Length()-gap)
	}
	return gap
}

// unrolled repeats a loop's marks lap after lap.
type unrolled struct {
	marks []mark
	lap   float64
}

func (u unrolled) mark(i int) mark {
	return u.marks[i%len(u.marks)]
}

func (u unrolled) along(i int) float64 {
	lapsDone := i / len(u.marks)
	return u.mark(i).along + float64(lapsDone)*u.lap
}

package traffic

import (
	"slices"

	"github.com/monorail/monorail/editor/ride"
)

// overlap is a conflict without its tracks.
type overlap [2]ride.Interval

func (o overlap) widened(by float64) overlap {
	return overlap{{From: o[0].From - by, To: o[0].To + by}, {From: o[1].From - by, To: o[1].To + by}}
}

// meets says whether two are within a step of each other on both tracks.
func (o overlap) meets(other overlap) bool {
	meet := func(a, b ride.Interval) bool { return a.From <= b.To+conflictStep && b.From <= a.To+conflictStep }
	return meet(o[0], other[0]) && meet(o[1], other[1])
}

// joined adds overlaps to some others, and makes one of any that meet.
func joined(overlaps, more []overlap) []overlap {
	for _, next := range more {
		overlaps = slices.DeleteFunc(overlaps, func(old overlap) bool {
			if !old.meets(next) {
				return false
			}
			for side := range next {
				next[side] = ride.Interval{From: min(old[side].From, next[side].From), To: max(old[side].To, next[side].To)}
			}
			return true
		})
		overlaps = append(overlaps, next)
	}
	return overlaps
}

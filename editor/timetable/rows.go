package timetable

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

const (
	// nearCruise is the share of the cruise speed that counts as reaching it.
	nearCruise = 0.999
	// onTheMark is how near, in cm, a marker must be to where the head stops to count as there.
	onTheMark = 0.01
)

// Row is one leg of a timetable.
type Row struct {
	*ride.Leg
	// From is nil for a train that starts between stations.
	From, To      *layout.Station
	TopSpeed      float64
	ReachesCruise bool
	// Wait is how long the train then stands: infinity at the end of its run.
	Wait   float64
	Passes []Pass
}

// Pass is the head going by a marker.
type Pass struct {
	Marker *layout.Marker
	Time   float64
}

// Rows returns a row for each of the run's legs.
func (r *Run) Rows() []Row {
	track := r.Train.Track
	var from *layout.Station
	if start := track.Station(r.Start.Station); start != nil {
		from = start.Record
	}

	rows := make([]Row, len(r.Legs))
	for i := range r.Legs {
		leg := &r.Legs[i]
		row := Row{Leg: leg, From: from, To: track.Station(leg.To).Record, Wait: r.departureAfter(i) - leg.Arrive}
		for _, phase := range leg.Phases {
			row.TopSpeed = max(row.TopSpeed, phase.From, phase.To)
		}
		row.ReachesCruise = row.TopSpeed >= nearCruise*cmp.Or(row.To.LegSpeed, r.Train.Config.MaxSpeed)
		row.Passes = r.passes(leg, r.setsOut(i))
		rows[i], from = row, row.To
	}
	return rows
}

// setsOut says whether a leg starts from a spot at which its head did not just arrive.
func (r *Run) setsOut(leg int) bool {
	if leg > 0 {
		return r.Legs[leg-1].Direction != r.Legs[leg].Direction
	}
	isLap := r.RoundTrip > 0 && r.Repeat == 0 && r.Train.Track.Curve.Closed()
	return !isLap
}

// passes counts a marker at a stop once: for the leg that arrives there, or else for the one that sets out from it.
func (r *Run) passes(leg *ride.Leg, setsOut bool) []Pass {
	curve := r.Train.Track.Curve
	first := onTheMark
	if setsOut {
		first = -onTheMark
	}

	var passes []Pass
	for _, marker := range r.markersNear(leg) {
		ahead := float64(leg.Direction) * (marker.Distance - leg.From)
		if curve.Closed() {
			ahead -= curve.Length() * math.Floor((ahead-first)/curve.Length())
		}
		if ahead >= first && ahead <= leg.Length+onTheMark {
			passes = append(passes, Pass{Marker: marker.Record, Time: leg.TimeAt(ahead)})
		}
	}
	slices.SortStableFunc(passes, func(a, b Pass) int { return cmp.Compare(a.Time, b.Time) })
	return passes
}

// markersNear returns at least the markers that a leg passes, in their order on the track.
func (r *Run) markersNear(leg *ride.Leg) []ride.Marker {
	const margin = 1 // cm
	markers, curve := r.Train.Track.Markers, r.Train.Track.Curve
	end := leg.From + float64(leg.Direction)*leg.Length
	low, high := min(leg.From, end)-margin, max(leg.From, end)+margin
	if crossesSeam := curve.Closed() && (low < 0 || high > curve.Length()); crossesSeam {
		return markers
	}

	first := sort.Search(len(markers), func(i int) bool { return markers[i].Distance >= low })
	past := sort.Search(len(markers), func(i int) bool { return markers[i].Distance > high })
	return markers[first:past]
}

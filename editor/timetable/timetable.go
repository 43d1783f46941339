// Package timetable lists the legs of a train's unattended run, with the markers that each passes.
package timetable

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/traffic"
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

// Rows returns a row for each of a run's legs.
func Rows(run *traffic.Run) []Row {
	track := run.Train.Track
	var from *layout.Station
	if start := track.Station(run.Start.Station); start != nil {
		from = start.Record
	}

	rows := make([]Row, len(run.Legs))
	for i := range run.Legs {
		leg := &run.Legs[i]
		row := Row{Leg: leg, From: from, To: track.Station(leg.To).Record, Wait: run.DepartureAfter(i) - leg.Arrive}
		for _, phase := range leg.Phases {
			row.TopSpeed = max(row.TopSpeed, phase.From, phase.To)
		}
		row.ReachesCruise = row.TopSpeed >= nearCruise*cmp.Or(row.To.LegSpeed, run.Train.Config.MaxSpeed)
		row.Passes = passesOn(track, leg, setsOut(run, i))
		rows[i], from = row, row.To
	}
	return rows
}

// setsOut says whether a leg starts from a spot at which its head did not just arrive.
func setsOut(run *traffic.Run, leg int) bool {
	if leg > 0 {
		return run.Legs[leg-1].Direction != run.Legs[leg].Direction
	}
	isLap := run.RoundTrip > 0 && run.Repeat == 0 && run.Train.Track.Curve.Closed()
	return !isLap
}

// passesOn counts a marker at a stop once: for the leg that arrives there, or else for the one that sets out from it.
func passesOn(track *ride.Track, leg *ride.Leg, setsOut bool) []Pass {
	curve := track.Curve
	first := onTheMark
	if setsOut {
		first = -onTheMark
	}

	var passes []Pass
	for _, marker := range markersNear(track, leg) {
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
func markersNear(track *ride.Track, leg *ride.Leg) []ride.Marker {
	const margin = 1 // cm
	markers, curve := track.Markers, track.Curve
	end := leg.From + float64(leg.Direction)*leg.Length
	low, high := min(leg.From, end)-margin, max(leg.From, end)+margin
	if crossesSeam := curve.Closed() && (low < 0 || high > curve.Length()); crossesSeam {
		return markers
	}

	first := sort.Search(len(markers), func(i int) bool { return markers[i].Distance >= low })
	past := sort.Search(len(markers), func(i int) bool { return markers[i].Distance > high })
	return markers[first:past]
}

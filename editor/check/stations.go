package check

import (
	"fmt"
	"math"

	"github.com/monorail/monorail/editor/internal/inplace"
	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// In centimetres.
const (
	// A second pass is about as near if it is within this many times the distance to the first, plus a margin.
	ambiguousRatio, ambiguousMargin = 1.25, 100
	// stopTolerance is how far from its station a train may stop, and how far from a track's end a station is still at it.
	stopTolerance = 100
)

func aboutStation(rule Rule, station *ride.Station, format string, args ...any) Finding {
	id := station.Record.ID
	return Finding{Rule: rule, Subject: "station " + id, Station: id, Message: fmt.Sprintf(format, args...)}
}

func checkPlacedStations(c *checker, track *ride.Track) {
	for _, station := range track.Stations {
		position, name := station.Record.Position, station.Record.Name
		if position == nil || track.Curve.Segments() == 0 || c.stopped() {
			continue
		}

		gap := track.Curve.PositionAt(station.Anchor).Sub(*position).Length()
		if gap > inplace.StationReach {
			found := measure(gap, inplace.StationReach, schema.Length)
			value, limit := found.formatted()
			finding := aboutStation(StationFar, station, "%s is %s from the rail; the limit is %s.", name, value, limit)
			finding.Measure = found
			c.reportAt(track, station.Anchor, finding)
		}

		if other, otherGap, found := c.otherPass(track, station, gap*ambiguousRatio+ambiguousMargin); found {
			const wording = "%s is %s from the rail here, and %s from it at %s, so a small edit can move its stop there."
			finding := aboutStation(StationAmbiguous, station, wording, name, metres(gap), metres(otherGap), metres(other))
			finding.Measure, finding.Instead = measure(otherGap, 0, schema.Length), other
			c.reportAt(track, station.Anchor, finding)
		}
	}
}

// otherPass finds the nearest rail within a reach of a hand-placed station that is not the pass that it snaps to.
func (c *checker) otherPass(track *ride.Track, station *ride.Station, reach float64) (distance, gap float64, found bool) {
	curve, position := track.Curve, *station.Record.Position
	gap = reach

	if c.isOverBudget() {
		return 0, 0, false
	}
	beams := c.beams().AppendNear(nil, spline.BoxOf(position).Grown(reach))
	c.spendBudget(len(beams))

	for _, near := range beams {
		for i := 0; i < beamPieces && near.track == track; i++ {
			middle, length := near.piece(i)
			spot := nearestOnChord(curve, position, middle-length/2, middle+length/2)
			// A straight stays within reach for no longer than the reach, so this leaves room for a gentle curve.
			isOtherPass := math.Abs(curve.Span(station.Anchor, spot)) > 2*reach
			if spotGap := curve.PositionAt(spot).Sub(position).Length(); isOtherPass && spotGap <= gap {
				distance, gap, found = spot, spotGap, true
			}
		}
	}
	return distance, gap, found
}

// nearestOnChord treats the rail between two distances as straight.
func nearestOnChord(curve *spline.Curve, position spline.Vec3, from, to float64) float64 {
	start := curve.PositionAt(from)
	chord := curve.PositionAt(to).Sub(start)
	share := position.Sub(start).Dot(chord) / max(chord.Dot(chord), zeroChord)
	return from + min(max(share, 0), 1)*(to-from)
}

// stationStop is a train standing for a station, with its head and direction.
type stationStop struct {
	train     *ride.Train
	head      float64
	direction ride.Direction
}

// stopsFor returns the distance that a station would have to be at, for the train to be just on its mark.
func (c stationStop) stopsFor(station *ride.Station) float64 {
	if station.Record.Align == layout.AlignCenter {
		return c.head - float64(c.direction)*c.train.Length/2
	}
	return c.head
}

func checkStops(c *checker, track *ride.Track) {
	runs := c.moving(track)
	if len(runs) == 0 {
		return
	}

	stops := map[string][]stationStop{}
	for _, run := range runs {
		comesBack := false
		for _, leg := range run.Legs {
			stops[leg.To] = append(stops[leg.To], stationStop{run.Train, leg.From + float64(leg.Direction)*leg.Length, leg.Direction})
			comesBack = comesBack || leg.To == run.Start.Station
		}
		// If the train returns to its first station, that later stop is checked instead of its starting position.
		if !comesBack {
			stops[run.Start.Station] = append(stops[run.Start.Station], stationStop{run.Train, run.Start.Head, run.Start.Direction})
		}
	}

	for _, station := range track.Stations {
		switch made := stops[station.Record.ID]; {
		case station.Record.Stop == layout.StopPass:
		case len(made) == 0:
			const wording = "No train ever stops at %s: it shares its mark with another station, or is off every train's way."
			c.reportAt(track, station.Distance, aboutStation(StationSkipped, station, wording, station.Record.Name))
		case !track.Curve.Closed():
			checkClamping(c, track, station, made)
		}
	}
}

func checkClamping(c *checker, track *ride.Track, station *ride.Station, stops []stationStop) {
	wanted := station.Anchor + station.Record.Offset
	if min(math.Abs(wanted), math.Abs(wanted-track.Curve.Length())) <= stopTolerance {
		return
	}

	worst, miss := stops[0], 0.0
	for _, made := range stops {
		if off := math.Abs(made.stopsFor(station) - wanted); off > miss {
			worst, miss = made, off
		}
	}
	if miss <= stopTolerance {
		return
	}

	const wording = "%s stops %s from where %s asks, so as to stay on the rail."
	finding := aboutStation(StationClamped, station, wording, worst.train.Record.Name, metres(miss), station.Record.Name)
	finding.Train, finding.Measure = worst.train.Record.ID, measure(miss, stopTolerance, schema.Length)
	finding.At, finding.Instead = station.Distance, worst.stopsFor(station)
	finding.From, finding.To = min(finding.At, finding.Instead), max(finding.At, finding.Instead)
	c.report(track, finding)
}

package inplace

import (
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// StationReach is how far, in cm, a hand-placed station may be from the rail: enough to stand on the ground beneath it.
const StationReach = 2000

// Station returns what a station must become.
func (c Change) Station(station *ride.Station) layout.Station {
	record := *station.Record
	if anchor, hasPoint := c.After.PointDistance(record.Point); hasPoint {
		return c.onItsPoint(station, anchor)
	}

	// If its point is gone but it stood away from that, on rail that is still there, another point will do.
	platform := c.find(station.Platform)
	if record.Position == nil && record.PlatformOffset != 0 && platform.shift <= minShift {
		return Pinned(record, c.After, platform.distance, c.stopFor(station, platform.distance))
	}
	return c.byHand(station, platform)
}

func (c Change) onItsPoint(station *ride.Station, anchor float64) layout.Station {
	record, curve := *station.Record, c.After.Curve
	platform := curve.Normalize(anchor + record.PlatformOffset)
	switch {
	case record.PlatformOffset != 0:
		platform = c.keep(c.find(station.Platform), platform)
	case record.Offset == 0 || c.drags(record.Point, station.Distance):
		return record
	}
	return measuredFrom(anchor, record, curve, platform, c.stopFor(station, platform))
}

func (c Change) byHand(station *ride.Station, spot found) layout.Station {
	record, before, curve := *station.Record, c.Before.Curve, c.After.Curve
	wasFarOff := record.Position != nil && before.PositionAt(station.Anchor).Sub(*record.Position).Length() > StationReach
	if record.Position == nil {
		over := before.PositionAt(station.Platform)
		record.Point, record.Position = "", &spline.Vec3{X: rounded(over.X), Y: rounded(over.Y), Z: rounded(over.Z)}
		record.Offset, record.PlatformOffset = rounded(record.Offset-record.PlatformOffset), 0
	}

	anchor := curve.Nearest(*record.Position)
	if wasFarOff && curve.PositionAt(anchor).Sub(*record.Position).Length() <= StationReach {
		return record // The rail has been brought to it.
	}

	// Rail that has moved at all may well be nearest at another spot, and then the station snaps to that.
	snapped := curve.Normalize(anchor + record.PlatformOffset)
	platform := snapped
	if spot.shift <= sameSpot {
		platform = spot.distance
	}
	stop := c.stopFor(station, platform)
	if !areWithin(minShift, curve, snapped, platform) {
		return Pinned(record, c.After, platform, stop) // Other rail is now nearer, and would draw it away.
	}
	record.Offset = offsetTo(curve, anchor, stop, record.Offset)
	return record
}

// stopFor returns where a station's stop is on the new rail. Where that has changed, it goes by the platform.
func (c Change) stopFor(station *ride.Station, platform float64) float64 {
	unaided := c.After.Curve.Normalize(platform + station.Record.Offset - station.Record.PlatformOffset)
	return c.keep(c.find(station.Distance), unaided)
}

// Pinned ties a station to the point nearest to its platform, with the platform and the stop at two distances.
func Pinned(record layout.Station, track *ride.Track, platform, stop float64) layout.Station {
	index := track.PointNear(platform)
	record.Point, record.Position = track.Points[index].ID, nil
	return measuredFrom(track.Curve.KnotDistance(index), record, track.Curve, platform, stop)
}

func measuredFrom(anchor float64, record layout.Station, curve *spline.Curve, platform, stop float64) layout.Station {
	record.Offset = offsetTo(curve, anchor, stop, record.Offset)
	record.PlatformOffset = offsetTo(curve, anchor, platform, record.PlatformOffset)
	return record
}

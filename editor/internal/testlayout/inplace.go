package testlayout

import (
	"fmt"
	"math"
	"slices"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// WithRecordsAlongTrack returns a layout with stations, markers and zones all along the track "t", which affect no train. They are
// measured from each of the points in turn, however far off that is.
func WithRecordsAlongTrack(source *layout.Layout) *layout.Layout {
	const count = 23

	furnished := *source
	furnished.Stations, furnished.Zones, furnished.Markers = slices.Clone(source.Stations), slices.Clone(source.Zones), slices.Clone(source.Markers)
	track := ride.Bake(source).Track("t")
	step := math.Round(track.Curve.Length() / count)

	for i := range count {
		index, distance := 5*i%len(track.Points), (float64(i)+0.3)*step
		point, offset := track.Points[index].ID, math.Round(distance-track.Curve.KnotDistance(index))
		id, order := fmt.Sprint("furniture-", i), float64(1000+i)

		station := layout.Station{
			ID: id, Order: order, Name: id, Track: "t", Stop: layout.StopPass, Align: layout.AlignNose,
			PlatformLength: 4000, PlatformSide: "left",
		}
		if i%2 == 0 {
			station.Point, station.PlatformOffset, station.Offset = point, offset, offset+150
		} else {
			station.Position, station.Offset = new(track.Curve.PositionAt(distance).Add(spline.Vec3{Z: -20})), step/2
		}
		furnished.Stations = append(furnished.Stations, station)
		furnished.Markers = append(furnished.Markers, layout.Marker{ID: id, Order: order, Name: id, Track: "t", Point: point, Offset: offset})
		furnished.Zones = append(furnished.Zones, layout.Zone{
			ID: id, Order: order, Name: id, Track: "t", Point: point, Offset: offset, Length: 3 * step, Speed: 20_000,
		})
	}
	return &furnished
}

// Displaced lists each stop, platform, marker and end of a zone that an edit moved, though it is on rail that did not
// change. It knows nothing of the edit: rail is unchanged if there is still rail just there, for a metre each way.
func Displaced(before, after *layout.Layout) (displaced []string) {
	const tolerance = 0.05 // cm

	old, now := ride.Bake(before).Track("t"), ride.Bake(after).Track("t")
	isUnchanged := func(distance float64) bool {
		return !slices.ContainsFunc([]float64{-100, -1, 0, 1, 100}, func(step float64) bool {
			position := old.Curve.PositionAt(distance + step)
			return now.Curve.PositionAt(now.Curve.Nearest(position)).Sub(position).Length() > tolerance/5
		})
	}

	spots := spotsOn(after, now)
	for name, distance := range spotsOn(before, old) {
		shift := now.Curve.PositionAt(spots[name]).Sub(old.Curve.PositionAt(distance)).Length()
		if shift > tolerance && isUnchanged(distance) {
			displaced = append(displaced, fmt.Sprintf("%s by %.2f cm", name, shift))
		}
	}
	slices.Sort(displaced)
	return displaced
}

func spotsOn(source *layout.Layout, track *ride.Track) map[string]float64 {
	spots := map[string]float64{}
	for _, station := range track.Stations {
		spots["the stop of "+station.Record.ID] = station.Distance
		spots["the platform of "+station.Record.ID] = station.Platform
	}
	for _, marker := range track.Markers {
		spots["the marker "+marker.Record.ID] = marker.Distance
	}
	for _, zone := range source.Zones {
		start, _ := track.DistanceFrom(zone.Point, zone.Offset)
		spots["the start of "+zone.ID], spots["the end of "+zone.ID] = start, start+zone.Length
	}
	return spots
}

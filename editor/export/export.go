// Package export writes what a game loads: a layout with its baked numbers, and
// the unattended run at chosen times.
package export

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/internal/lines"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// Format is one way of writing a layout out.
type Format struct {
	// Extension ends the name of the file.
	Extension string
	MediaType string
	// Write gives the same bytes for the same layout.
	Write func(*layout.Layout) []byte
}

var formats = map[string]Format{
	"json":      {Extension: ".json", MediaType: "application/json", Write: writeJSON},
	"timetable": {Extension: "-timetable.csv", MediaType: "text/csv; charset=utf-8", Write: writeTimetable},
}

// FormatNamed returns a format. The empty name is JSON.
func FormatNamed(name string) (Format, error) {
	if name == "" {
		name = "json"
	}
	format, known := formats[name]
	if !known {
		names := strings.Join(slices.Sorted(maps.Keys(formats)), ", ")
		return Format{}, fault.Invalid.At("format", "needs one of %s, not %.40q", names, name)
	}
	return format, nil
}

func writeJSON(source *layout.Layout) []byte {
	var tracks lines.List
	for _, track := range ride.Bake(source).Tracks {
		tracks = append(tracks, bakedTrack(track))
	}
	return layout.Encode(source, lines.Object{}.With("tracks", tracks).Document())
}

func bakedTrack(track *ride.Track) lines.Object {
	points := make(lines.List, len(track.Points))
	for i := range track.Points {
		arrive, leave := track.Curve.Tangents(i)
		points[i] = lines.Object{}.
			With("id", track.Points[i].ID).
			With("distance", rounded(track.Curve.KnotDistance(i))).
			With("arrive", roundedVector(arrive)).
			With("leave", roundedVector(leave))
	}

	stations := make(lines.List, len(track.Stations))
	for i, station := range track.Stations {
		stations[i] = lines.Object{}.
			With("id", station.Record.ID).
			With("distance", rounded(station.Distance)).
			With("railPoint", roundedVector(station.RailPoint))
	}

	markers := lines.ListOf(track.Markers, func(marker *ride.Marker) lines.Object {
		return lines.Object{}.
			With("id", marker.Record.ID).
			With("distance", rounded(marker.Distance)).
			With("railPoint", roundedVector(track.Curve.PositionAt(marker.Distance)))
	})

	return lines.Object{}.
		With("id", track.ID).
		With("length", rounded(track.Curve.Length())).
		With("points", points).
		With("stations", stations).
		With("markers", markers)
}

// rounded keeps six decimals, which hides the last bits in which processors differ.
func rounded(value float64) float64 {
	result := math.Round(value*1e6) / 1e6
	if result == 0 {
		return 0 // not −0
	}
	return result
}

func roundedVector(v spline.Vec3) spline.Vec3 {
	return spline.Vec3{X: rounded(v.X), Y: rounded(v.Y), Z: rounded(v.Z)}
}

package interchange

import (
	"fmt"
	"slices"

	"github.com/monorail/monorail/editor/interchange/internal/sketch"
	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

// withTrain adds a train to a layout that has only tracks and what is on them, so that its first track can be ridden at once.
func withTrain(source, into *layout.Layout, s *sketch.Sketch) (*layout.Layout, error) {
	if len(source.Tracks[0].Points) < 2 {
		return source, nil
	}
	track := ride.Bake(source).Tracks[0]

	// These go through the file's reader, which gives them their defaults.
	added, _, err := layout.Decode([]byte(`{
		"tracks": [{"id": "t", "points": [{"id": "p", "position": [0, 0, 0]}]}],
		"configs": [{"id": "config-1"}],
		"stations": [{"track": "t", "point": "p", "align": "center"}],
		"trains": [{"id": "train-1", "track": "t", "config": "config-1"}]}`))
	if err != nil {
		return nil, err
	}

	if source.Configs = added.Configs; into != nil && len(into.Configs) > 0 {
		source.Configs = slices.Clone(into.Configs[:1])
	}
	train := added.Trains[0]
	train.Track, train.Config, train.Wagons = track.ID, source.Configs[0].ID, source.Configs[0].Wagons
	source.Trains = append(source.Trains, train)

	ends := endsWithoutStop(track)
	for _, end := range ends {
		station := added.Stations[0]
		station.Name, station.Track, station.Point = end.name, track.ID, end.point
		for number := len(source.Stations) + 1; station.ID == "" || slices.ContainsFunc(source.Stations, hasID(station.ID)); number++ {
			station.ID = fmt.Sprintf("station-%d", number)
		}
		source.Stations = append(source.Stations, station)
	}
	andStations := []string{"", ", and a station at its start", ", and a station at each end"}[len(ends)]
	s.Notef("Added a train to %s%s.", schema.Printable(track.Name), andStations)

	checked, _, err := layout.Decode(layout.Encode(source, nil))
	return checked, err
}

func hasID(id string) func(layout.Station) bool {
	return func(station layout.Station) bool { return station.ID == id }
}

type trackEnd struct {
	name, point string
}

// endsWithoutStop returns where a track needs stations for a train to run: a loop needs one, and any other track two.
func endsWithoutStop(track *ride.Track) []trackEnd {
	ends := []trackEnd{{"Start", track.Points[0].ID}, {"End", track.Points[len(track.Points)-1].ID}}
	if track.Curve.Closed() {
		ends = ends[:1]
	}
	if len(track.Stations) >= len(ends) {
		return nil
	}
	return ends
}

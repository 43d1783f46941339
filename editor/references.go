package editor

import (
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

// referencesOf returns the records that a record's fields name. A point names its track.
func referencesOf(key Key, fields Fields) []Key {
	if key.Kind == schema.Point.Name {
		return []Key{trackKey(key.Track)}
	}

	var keys []Key
	for name, kind := range referredKinds {
		if id, err := schema.ReadID(fields[name], ""); err == nil {
			keys = append(keys, Key{Kind: kind.Name, ID: id})
		}
	}
	track, _ := schema.ReadID(fields["track"], "")
	if point, err := schema.ReadID(fields["point"], ""); err == nil {
		keys = append(keys, pointKey(track, point))
	}
	return keys
}

// placement has the fields that together say where a record is. Once a change
// has altered a reference, some of them make no sense without the others.
var placement = []string{"track", "point", "position", "offset", "startStation"}

// mender deals with the records that pointed at something a draft deleted. It
// does so in the same change, so that one undo brings everything back.
type mender struct {
	*draft
	// survivors has, by track, the former indexes of the points that are left. It is filled as needed.
	survivors map[string][]int
}

func (d *draft) mendReferences() error {
	if len(d.deleted) == 0 {
		return nil
	}

	m := &mender{draft: d, survivors: map[string][]int{}}
	if err := eachRecord(d.stations, m.mendStation); err != nil {
		return err
	}
	if err := eachRecord(d.zones, m.mendZone); err != nil {
		return err
	}
	if err := eachRecord(d.markers, m.mendMarker); err != nil {
		return err
	}
	return eachRecord(d.trains, m.mendTrain)
}

func eachRecord[T any](records *listOf[T], visit func(*T) error) error {
	for i := range records.records {
		if records.idAt(i) == "" {
			continue
		}
		if err := visit(&records.records[i]); err != nil {
			return err
		}
	}
	return nil
}

func (m *mender) gone(key Key) bool {
	return m.deleted[key] != nil
}

// mendStation keeps a station whose point is gone, hand-placed where that point was.
func (m *mender) mendStation(station *layout.Station) error {
	key := stationKey(station.ID)
	point := pointKey(station.Track, station.Point)
	switch {
	case m.gone(trackKey(station.Track)):
		return m.delete(key)
	case m.gone(point):
		return m.set(key, values{"point": nil, "position": m.deleted[point]["position"]})
	default:
		return nil
	}
}

func (m *mender) mendZone(zone *layout.Zone) error {
	return m.mendAnchor(Key{Kind: schema.Zone.Name, ID: zone.ID}, pointKey(zone.Track, zone.Point), zone.Offset)
}

func (m *mender) mendMarker(marker *layout.Marker) error {
	return m.mendAnchor(Key{Kind: schema.Marker.Name, ID: marker.ID}, pointKey(marker.Track, marker.Point), marker.Offset)
}

// mendAnchor measures a record whose point is gone from the nearest point that is
// left, by choice one before it.
func (m *mender) mendAnchor(key, point Key, offset float64) error {
	switch {
	case m.gone(trackKey(point.Track)):
		return m.delete(key)
	case !m.gone(point):
		return nil
	case m.before[point] == nil:
		return nil // The point was never on a baked rail, so it has no distance. The record is refused as dangling.
	}

	track := m.base.Line.Track(point.Track)
	survivors := m.survivorsOf(track)
	if len(survivors) == 0 {
		return m.delete(key)
	}

	index, _ := track.PointIndex(point.ID)
	firstAfter, _ := slices.BinarySearch(survivors, index)
	neighbour := survivors[max(firstAfter-1, 0)]
	offset += track.Curve.KnotDistance(index) - track.Curve.KnotDistance(neighbour)
	within := kindNamed(key.Kind).Field("offset").Range
	return m.set(key, values{"point": track.Points[neighbour].ID, "offset": min(max(offset, within.Min), within.Max)})
}

func (m *mender) survivorsOf(track *ride.Track) []int {
	survivors, known := m.survivors[track.ID]
	if !known {
		for i := range track.Points {
			if !m.gone(pointKey(track.ID, track.Points[i].ID)) {
				survivors = append(survivors, i)
			}
		}
		m.survivors[track.ID] = survivors
	}
	return survivors
}

func (m *mender) mendTrain(train *layout.Train) error {
	key := Key{Kind: schema.Train.Name, ID: train.ID}
	switch {
	case m.gone(trackKey(train.Track)):
		return m.delete(key)
	case m.gone(Key{Kind: schema.Config.Name, ID: train.Config}):
		return fault.NotNow.Errorf("the config is in use by the train %q", train.Name)
	case m.gone(stationKey(train.StartStation)):
		return m.set(key, values{"startStation": nil})
	default:
		return nil
	}
}

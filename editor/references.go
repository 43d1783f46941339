package editor

import (
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
)

// mendReferences deals with the records that pointed at something this draft
// deleted, in the same change, so that one undo brings everything back.
func (d *draft) mendReferences() error {
	gone := map[Key]bool{}
	for _, key := range d.touched {
		if d.before[key] != nil && !d.exists(key) {
			gone[key] = true
		}
	}
	if len(gone) == 0 {
		return nil
	}

	if err := eachRecord(d.stations, func(s *layout.Station) error { return d.mendStation(s, gone) }); err != nil {
		return err
	}
	if err := eachRecord(d.zones, func(z *layout.Zone) error { return d.mendZone(z, gone) }); err != nil {
		return err
	}
	return eachRecord(d.trains, func(t *layout.Train) error { return d.mendTrain(t, gone) })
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

func trackKey(id string) Key {
	return Key{Kind: schema.Track.Name, ID: id}
}

// mendStation keeps a station whose point is gone, hand-placed where that point was.
func (d *draft) mendStation(station *layout.Station, gone map[Key]bool) error {
	key := Key{Kind: schema.Station.Name, ID: station.ID}
	point := pointKey(station.Track, station.Point)
	switch {
	case gone[trackKey(station.Track)]:
		return d.delete(key)
	case gone[point]:
		return d.set(key, values{"point": nil, "position": d.before[point]["position"]})
	default:
		return nil
	}
}

// mendZone measures a zone whose point is gone from the nearest point that is
// left, by choice one before it.
func (d *draft) mendZone(zone *layout.Zone, gone map[Key]bool) error {
	key := Key{Kind: schema.Zone.Name, ID: zone.ID}
	switch {
	case gone[trackKey(zone.Track)]:
		return d.delete(key)
	case !gone[pointKey(zone.Track, zone.Point)]:
		return nil
	}

	track := d.base.Line.Track(zone.Track)
	index, _ := track.PointIndex(zone.Point)
	for _, step := range []int{-1, +1} {
		for i := index + step; i >= 0 && i < len(track.Points); i += step {
			if neighbour := track.Points[i].ID; !gone[pointKey(zone.Track, neighbour)] {
				offset := zone.Offset + track.Curve.KnotDistance(index) - track.Curve.KnotDistance(i)
				within := schema.Zone.Field("offset").Range
				return d.set(key, values{"point": neighbour, "offset": min(max(offset, within.Min), within.Max)})
			}
		}
	}
	return d.delete(key)
}

func (d *draft) mendTrain(train *layout.Train, gone map[Key]bool) error {
	key := Key{Kind: schema.Train.Name, ID: train.ID}
	switch {
	case gone[trackKey(train.Track)]:
		return d.delete(key)
	case gone[Key{Kind: schema.Config.Name, ID: train.Config}]:
		return fault.NotNow.Errorf("the config is in use by the train %q", train.Name)
	case gone[Key{Kind: schema.Station.Name, ID: train.StartStation}]:
		return d.set(key, values{"startStation": nil})
	default:
		return nil
	}
}

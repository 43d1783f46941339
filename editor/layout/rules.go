package layout

import (
	"fmt"
	"iter"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/internal/schema"
)

// A Breach is a record that breaks a rule between fields or between records.
type Breach struct {
	Kind  string // of the record
	Track string // of a point
	ID    string
	Field string
	Cause string
	// Dangling says that the field names a record that does not exist.
	Dangling bool

	place string
}

// Breach returns the first of the layout's breaches, or nil.
func (l *Layout) Breach() *Breach {
	for breach := range l.Breaches() {
		return breach
	}
	return nil
}

// Breaches yields each record that breaks such a rule. The ranges of single
// fields are checked as they are read, not here.
func (l *Layout) Breaches() iter.Seq[*Breach] {
	return func(yield func(*Breach) bool) {
		known := newDirectory(l)
		checks := []func(*directory, report) bool{l.checkPoints, l.checkStations, l.checkZones, l.checkMarkers, l.checkTrains}
		for _, check := range checks {
			if !check(known, yield) {
				return
			}
		}
	}
}

// report takes a breach, and says whether to look for more. So does each check.
type report = func(*Breach) bool

func (l *Layout) checkRules() error {
	if breach := l.Breach(); breach != nil {
		return fault.Invalid.At(schema.At(breach.place, breach.Field), "%s", breach.Cause)
	}
	return nil
}

func (l *Layout) checkPoints(_ *directory, yield report) bool {
	for t := range l.Tracks {
		track := &l.Tracks[t]
		for i := range track.Points {
			point := &track.Points[i]
			if point.Type != PointCustom || point.Arrive != nil || point.Leave != nil {
				continue
			}
			breach := broken("type", "a custom point needs arrive or leave").of(schema.Point, i, point.ID)
			breach.Track = track.ID
			breach.place = schema.At(schema.Index(schema.Track.Plural, t), breach.place)
			if !yield(breach) {
				return false
			}
		}
	}
	return true
}

func (l *Layout) checkStations(known *directory, yield report) bool {
	for i := range l.Stations {
		station := &l.Stations[i]
		breach := known.checkAnchor(station.Track, station.Point)
		switch {
		case station.Point == "" && station.Position == nil:
			breach = broken("point", "a station needs a point or a position")
		case station.Point != "" && station.Position != nil:
			breach = broken("position", "a station has a point or a position, not both")
		}
		if breach != nil && !yield(breach.of(schema.Station, i, station.ID)) {
			return false
		}
	}
	return true
}

func (l *Layout) checkZones(known *directory, yield report) bool {
	for i, zone := range l.Zones {
		if breach := known.checkAnchor(zone.Track, zone.Point); breach != nil && !yield(breach.of(schema.Zone, i, zone.ID)) {
			return false
		}
	}
	return true
}

func (l *Layout) checkMarkers(known *directory, yield report) bool {
	for i, marker := range l.Markers {
		if breach := known.checkAnchor(marker.Track, marker.Point); breach != nil && !yield(breach.of(schema.Marker, i, marker.ID)) {
			return false
		}
	}
	return true
}

func (l *Layout) checkTrains(known *directory, yield report) bool {
	for i := range l.Trains {
		train := &l.Trains[i]
		breach := known.checkAnchor(train.Track, "")
		switch {
		case breach != nil:
		case !known.configs[train.Config]:
			breach = dangling("config", "there is no config %q", train.Config)
		case train.StartStation != "" && known.stationTracks[train.StartStation] != train.Track:
			breach = dangling("startStation", "track %q has no station %q", train.Track, train.StartStation)
		}
		if breach != nil && !yield(breach.of(schema.Train, i, train.ID)) {
			return false
		}
	}
	return true
}

func broken(field, cause string) *Breach {
	return &Breach{Field: field, Cause: cause}
}

func dangling(field, format string, args ...any) *Breach {
	return &Breach{Field: field, Cause: fmt.Sprintf(format, args...), Dangling: true}
}

func (b *Breach) of(kind *schema.Kind, index int, id string) *Breach {
	b.Kind, b.ID, b.place = kind.Name, id, schema.Index(kind.Plural, index)
	return b
}

// directory knows which ids exist.
type directory struct {
	configs       map[string]bool
	tracks        map[string]*Track
	stationTracks map[string]string
	points        map[string]map[string]bool // by track, filled as needed
}

func newDirectory(l *Layout) *directory {
	known := &directory{
		configs:       make(map[string]bool, len(l.Configs)),
		tracks:        make(map[string]*Track, len(l.Tracks)),
		stationTracks: make(map[string]string, len(l.Stations)),
		points:        map[string]map[string]bool{},
	}
	for i := range l.Configs {
		known.configs[l.Configs[i].ID] = true
	}
	for i := range l.Tracks {
		known.tracks[l.Tracks[i].ID] = &l.Tracks[i]
	}
	for i := range l.Stations {
		known.stationTracks[l.Stations[i].ID] = l.Stations[i].Track
	}
	return known
}

// checkAnchor checks a reference to a track and, unless it is empty, to a point of it.
func (d *directory) checkAnchor(trackID, pointID string) *Breach {
	track := d.tracks[trackID]
	if track == nil {
		return dangling("track", "there is no track %q", trackID)
	}
	if pointID == "" {
		return nil
	}

	if d.points[trackID] == nil {
		d.points[trackID] = make(map[string]bool, len(track.Points))
		for i := range track.Points {
			d.points[trackID][track.Points[i].ID] = true
		}
	}
	if !d.points[trackID][pointID] {
		return dangling("point", "track %q has no point %q", trackID, pointID)
	}
	return nil
}

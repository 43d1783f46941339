package layout

import (
	"encoding/json"

	"github.com/monorail/monorail/editor/internal/lines"
	"github.com/monorail/monorail/editor/internal/schema"
)

// Encode writes a layout file: every field in a fixed order and one record to a
// line, so that a moved point is a one-line diff. Baked, unless it is nil, is
// JSON that goes in last as the member of that name.
func Encode(l *Layout, baked json.RawMessage) []byte {
	file := lines.Object{}.
		With("format", formatName).
		With("version", formatVersion).
		With("name", l.Name).
		With("configs", lines.ListOf(l.Configs, func(c *Config) lines.Object { return record(schema.Config, c.ID, c) })).
		With("tracks", lines.ListOf(l.Tracks, trackRecord)).
		With("stations", lines.ListOf(l.Stations, func(s *Station) lines.Object { return record(schema.Station, s.ID, s) })).
		With("zones", lines.ListOf(l.Zones, func(z *Zone) lines.Object { return record(schema.Zone, z.ID, z) })).
		With("trains", lines.ListOf(l.Trains, func(t *Train) lines.Object { return record(schema.Train, t.ID, t) })).
		With("blocks", lines.ListOf(l.Blocks, func(b *Block) lines.Object { return record(schema.Block, b.ID, b) }))
	if baked != nil {
		file = file.With("baked", baked)
	}
	return file.Document()
}

func trackRecord(track *Track) lines.Object {
	points := lines.ListOf(track.Points, func(p *Point) lines.Object { return record(schema.Point, p.ID, p) })
	return record(schema.Track, track.ID, track).With("points", points)
}

func record(kind *schema.Kind, id string, fields any) lines.Object {
	object := lines.Object{}.With("id", id)
	for i := range kind.Fields {
		if value := kind.Fields[i].Value(fields); !schema.IsNull(value) {
			object = object.With(kind.Fields[i].Name, value)
		}
	}
	return object
}

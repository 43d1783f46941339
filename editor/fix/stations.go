package fix

import (
	"math"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/review"
)

func pinHere(t *trouble) []attempt {
	if t.Rule == review.StationAmbiguous {
		return t.pin("Pin the station to this pass", t.At)
	}
	return t.pin("Pin the station to the rail", t.At)
}

func pinToOtherPass(t *trouble) []attempt {
	return t.pin("Pin the station to the other pass", t.Instead)
}

func (t *trouble) pin(label string, distance float64) []attempt {
	point, offset := t.anchorAt(distance)
	offset += t.track.Station(t.Station).Record.Offset
	pinned := set(schema.Station, t.Station, fields{"point": point, "position": nil, "offset": offset})
	return []attempt{{label, amount(math.Round(distance), schema.Length), []editor.Op{pinned}}}
}

func moveStop(t *trouble) []attempt {
	offset := math.Round(t.Instead - t.track.Station(t.Station).Anchor)
	return only("Move the stop to where the train stands", set(schema.Station, t.Station, fields{"offset": offset}))
}

func letPass(t *trouble) []attempt {
	return only("Make it a station that trains pass", set(schema.Station, t.Station, fields{"stop": layout.StopPass}))
}

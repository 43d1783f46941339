// Package editor turns commands into changes of a layout, and takes them back.
//
// It knows nothing of HTTP, SQL, goroutines or the clock: a [Document] and a
// [Command] go in, and a new document and its [Diff]s come out.
package editor

import (
	"encoding/json"
	"iter"
	"maps"

	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

// Document is a valid layout and its baked line. It never changes: an edit
// makes a new one that shares all that it left alone.
type Document struct {
	Layout *layout.Layout
	Line   *ride.Line
}

// Open bakes a valid layout.
func Open(source *layout.Layout) *Document {
	return &Document{Layout: source, Line: ride.Bake(source)}
}

// Key names one record. The layout's own fields are the kind "layout", with no id.
type Key struct {
	Kind string `json:"kind"`
	// Track is set for a point, whose id is unique only within its track.
	Track string `json:"track,omitempty"`
	ID    string `json:"id,omitempty"`
}

// String names the record in a message.
func (k Key) String() string {
	if k.ID == "" {
		return k.Kind
	}
	return k.Kind + ` "` + schema.Printable(k.ID) + `"`
}

func trackKey(id string) Key {
	return Key{Kind: schema.Track.Name, ID: id}
}

func pointKey(track, id string) Key {
	return Key{Kind: schema.Point.Name, Track: track, ID: id}
}

func stationKey(id string) Key {
	return Key{Kind: schema.Station.Name, ID: id}
}

// Fields holds a record's fields as JSON, by name. Null is a field that is unset.
type Fields = map[string]json.RawMessage

// orderField is the sort key that every record with an id has beside its fields.
const orderField = "order"

// Records yields every record of a layout, each track before its points.
func Records(source *layout.Layout) iter.Seq2[Key, Fields] {
	return func(yield func(Key, Fields) bool) {
		d := newDraft(&Document{Layout: source})
		for key := range d.keys() {
			if !yield(key, d.fieldsOf(key)) {
				return
			}
		}
	}
}

// Assemble is the inverse of [Records], and checks what it reads. The records
// may come in any order. Each field must be valid JSON, with no space around it.
func Assemble(records map[Key]Fields) (*layout.Layout, error) {
	d := newDraft(&Document{Layout: &layout.Layout{}})
	d.untracked = true

	var ops []Op
	for key, fields := range records {
		op := Op{Op: opCreate, Key: key, Fields: fields}
		if key.Kind == schema.Layout.Name {
			// One that was stored by an earlier version lacks the newer fields.
			op.Op, op.Fields = opSet, schema.Layout.Defaults()
			maps.Copy(op.Fields, fields)
		}
		ops = append(ops, op)
	}
	for _, op := range parentsFirst(ops) {
		if err := d.apply(op, op.String()); err != nil {
			return nil, err
		}
	}
	return d.assemble()
}

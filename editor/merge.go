package editor

import (
	"bytes"
	"cmp"
	"maps"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/internal/merge"
	"github.com/monorail/monorail/editor/internal/schema"
)

// update sets an op's fields in a record. Of those that have a base, it sets only the parts that differ from that.
func (d *draft) update(op Op, record any, fields Fields, place string) error {
	kind := kindNamed(op.Kind)
	fieldsPlace := schema.At(place, "fields")
	if len(op.Base) == 0 {
		return d.reader.Update(kind, record, fields, fieldsPlace)
	}

	fields = maps.Clone(fields)
	for i := range kind.Fields {
		field := &kind.Fields[i]
		if fields[field.Name] == nil || op.Base[field.Name] == nil || !field.HasParts() {
			continue
		}
		present := field.Value(record)
		// Nobody else has moved it, so no merge is needed. This skips nearly all merges in a drag of many points.
		if field.Type == schema.Vector && bytes.Equal(op.Base[field.Name], present) {
			continue
		}

		base, err := d.reader.Canonical(field, record, op.Base[field.Name], schema.At(place, "base"))
		if err != nil {
			return err
		}
		wanted, err := d.reader.Canonical(field, record, fields[field.Name], fieldsPlace)
		if err != nil {
			return err
		}

		var deletedWagon string
		values := merge.Values{Base: base, Wanted: wanted, Present: present}
		fields[field.Name] = merge.Field(kind, field.Name, values, func(edit merge.Edit) bool {
			deletedWagon = cmp.Or(deletedWagon, edit.DeletedWagon)
			return true
		})
		if deletedWagon != "" {
			return fault.Missing.At(place, "%v has no wagon %q", op.Key, deletedWagon)
		}
	}
	return d.reader.Update(kind, record, fields, fieldsPlace)
}

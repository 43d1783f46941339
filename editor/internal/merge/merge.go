// Package merge makes three-way merges of the fields that have parts, so that two people can edit one field at once.
//
// The parts are an object's members, a record's properties, each wagon with its own fields and its place in the
// list, a curve's keys and a vector's axes. Values are JSON as package schema writes it.
package merge

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/monorail/monorail/editor/internal/schema"
)

// Path names a field of a record, or a part of one. The empty path is the whole record.
type Path string

// To returns the path of a part within p.
func (p Path) To(name string) Path {
	return p + Path(name) + "\x00"
}

// Covers says whether another path is p itself or lies within it.
func (p Path) Covers(other Path) bool {
	return strings.HasPrefix(string(other), string(p))
}

// Values are the three sides of a merge: what differs between Base and Wanted is done to Present.
type Values struct {
	Base, Wanted, Present json.RawMessage
}

// Edit is one difference between the base and the wanted value, which is taken or left whole.
type Edit struct {
	Paths []Path
	// Conflicts says that the present value differs from the base there too.
	Conflicts bool
	// DeletedWagon is the key of the wagon that it is about, if the present list no longer has that. It then cannot be taken.
	DeletedWagon string
}

// Accept says whether to take an edit.
type Accept func(Edit) bool

// Field returns the present value of a kind's field, with each edit that is accepted.
func Field(kind *schema.Kind, name string, values Values, accept Accept) json.RawMessage {
	return mergeField(kind.Field(name), Path("").To(name), values, accept)
}

// Exact is like [Field], but returns the wanted value byte for byte if nothing stands in its way.
func Exact(kind *schema.Kind, name string, values Values, accept Accept) json.RawMessage {
	isWhole := bytes.Equal(values.Base, values.Present)
	merged := Field(kind, name, values, func(edit Edit) bool {
		accepted := accept(edit)
		isWhole = isWhole && accepted
		return accepted
	})
	if isWhole {
		return values.Wanted
	}
	return merged
}

// Changed returns the parts in which two values of a kind's field differ.
func Changed(kind *schema.Kind, name string, before, after json.RawMessage) []Path {
	var paths []Path
	Field(kind, name, Values{Base: before, Wanted: after, Present: before}, func(edit Edit) bool {
		paths = append(paths, edit.Paths...)
		return false
	})
	return paths
}

// mergeField takes a nil field for a value that has no row in the schema, and so no parts.
func mergeField(field *schema.Field, path Path, values Values, accept Accept) json.RawMessage {
	isEverUnset := schema.IsNull(values.Base) || schema.IsNull(values.Wanted) || schema.IsNull(values.Present)
	switch {
	case bytes.Equal(values.Base, values.Wanted):
		return values.Present
	case field == nil:
	case field.Type == schema.Free:
		return mergeProperties(path, values, accept)
	case isEverUnset:
	case field.Type == schema.Nested:
		return mergeObject(field.Members(), path, values, accept)
	case field.Type == schema.Wagons:
		return mergeWagons(path, values, accept)
	case field.Type == schema.Curve:
		return mergeCurve(path, values, accept)
	case field.Type == schema.Vector:
		return mergeVector(path, values, accept)
	}
	return mergeWhole(path, values, accept)
}

func mergeWhole(path Path, values Values, accept Accept) json.RawMessage {
	if accept(Edit{Paths: []Path{path}, Conflicts: !bytes.Equal(values.Base, values.Present)}) {
		return values.Wanted
	}
	return values.Present
}

// mergeVector takes the changed axes together, since half of a move leads to a spot that nobody chose.
func mergeVector(path Path, values Values, accept Accept) json.RawMessage {
	base, wanted, merged := entriesOf(values.Base), entriesOf(values.Wanted), entriesOf(values.Present)

	var edit Edit
	for axis := range merged {
		if !bytes.Equal(base[axis], wanted[axis]) {
			edit.Paths = append(edit.Paths, path.To(strconv.Itoa(axis)))
			edit.Conflicts = edit.Conflicts || !bytes.Equal(base[axis], merged[axis])
			merged[axis] = wanted[axis]
		}
	}
	if !accept(edit) {
		return values.Present
	}
	return listOf(merged)
}

func mergeObject(kind *schema.Kind, path Path, values Values, accept Accept) json.RawMessage {
	base, wanted, present := membersOf(values.Base), membersOf(values.Wanted), membersOf(values.Present)

	var merged keyedList
	for i := range kind.Fields {
		name := kind.Fields[i].Name
		member := Values{Base: base.values[name], Wanted: wanted.values[name], Present: present.values[name]}
		if value := mergeField(&kind.Fields[i], path.To(name), member, accept); !schema.IsNull(value) {
			merged.add(name, value)
		}
	}
	return merged.object()
}

// mergeProperties treats each property as a whole, and unsets the field when none is left.
func mergeProperties(path Path, values Values, accept Accept) json.RawMessage {
	lists := keyedLists{base: membersOf(values.Base), wanted: membersOf(values.Wanted), present: membersOf(values.Present)}
	merged := lists.merge(path, accept, func(name string, property Values) json.RawMessage {
		return mergeWhole(path.To(name), property, accept)
	})
	if len(merged.keys) == 0 {
		return schema.Null
	}
	return merged.object()
}

func entriesOf(list json.RawMessage) []json.RawMessage {
	return slices.Collect(schema.Parts(list))
}

func listOf(entries []json.RawMessage) json.RawMessage {
	list := json.RawMessage("[")
	for i, entry := range entries {
		if i > 0 {
			list = append(list, ',')
		}
		list = append(list, entry...)
	}
	return append(list, ']')
}

package editor

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/internal/schema"
)

// Op creates, sets or deletes one record. The edit command is a list of these,
// and every other command compiles to them.
type Op struct {
	Op string `json:"op"`
	Key
	Fields Fields `json:"fields,omitempty"`
	// Base has what the sender saw in some of the fields that it sets. Only the parts that differ from that are written.
	Base Fields `json:"base,omitempty"`
}

const (
	opCreate = "create"
	opSet    = "set"
	opDelete = "delete"
)

// maxOps is enough to delete every record of a full layout and create as many.
const maxOps = 300_000

func edit(d *draft, args *arguments) (string, error) {
	raw := args.take("ops")
	if schema.IsNull(raw) {
		return "", fault.Invalid.At("ops", "is required")
	}
	entries, err := schema.List(raw, "ops", maxOps)
	if err != nil {
		return "", err
	}

	for i, entry := range entries {
		place := schema.Index("ops", i)
		op, err := d.readOp(entry, place)
		if err != nil {
			return "", err
		}
		if err := d.apply(op, place); err != nil {
			return "", err
		}
	}
	return "", nil
}

func (d *draft) readOp(raw json.RawMessage, place string) (Op, error) {
	values, err := schema.Object(raw, place)
	if err != nil {
		return Op{}, err
	}

	args := &arguments{values: values, place: place}
	op := Op{Op: args.choice("op", opCreate, opSet, opDelete), Key: Key{Kind: args.choice("kind", kindNames...)}}
	if op.Kind != schema.Layout.Name {
		op.ID = args.id("id")
	}
	if op.Kind == schema.Point.Name {
		op.Track = args.id("track")
	}
	if args.err == nil && op.Op != opDelete {
		op.Fields, args.err = schema.Object(args.take("fields"), schema.At(place, "fields"))
	}
	if args.err == nil && op.Op == opSet && args.has("base") {
		op.Base, args.err = schema.Object(args.take("base"), schema.At(place, "base"))
	}
	args.warnOfRest(&d.reader, "op")
	return op, args.err
}

var kindNames = func() []string {
	names := []string{schema.Layout.Name}
	for _, kind := range schema.Kinds {
		names = append(names, kind.Name)
	}
	return names
}()

func (d *draft) apply(op Op, place string) error {
	kind := kindNamed(op.Kind)
	fieldsPlace := schema.At(place, "fields")
	switch {
	case kind == nil:
		return fault.Invalid.At(place, "there is no kind of record %q", op.Kind)
	case kind == schema.Layout && op.Op == opSet:
		d.touch(op.Key)
		return d.update(op, &d.own, op.Fields, place)
	case kind == schema.Layout:
		return fault.Invalid.At(place, "the layout's own fields can only be set")
	}

	records := d.listFor(op.Key)
	exists := d.exists(op.Key)
	switch {
	case records == nil:
		return fault.Missing.At(place, "there is no track %q", op.Track)
	case exists && op.Op == opCreate:
		return fault.NotNow.At(place, "%v exists already", op.Key)
	case !exists && op.Op != opCreate:
		return fault.Missing.At(place, "there is no %v", op.Key)
	}

	d.touch(op.Key)
	switch op.Op {
	case opCreate:
		delete(d.deleted, op.Key)
		record, order := records.add(op.ID)
		return d.write(op.Fields, order, fieldsPlace, func(rest Fields) error {
			return d.reader.Create(kind, record, rest, fieldsPlace)
		})
	case opSet:
		record, order := records.edit(op.ID)
		return d.write(op.Fields, order, fieldsPlace, func(rest Fields) error {
			return d.update(op, record, rest, place)
		})
	default:
		return d.delete(op.Key)
	}
}

// write sets a record's order, if the fields have one, and hands on the rest.
func (d *draft) write(fields Fields, order *float64, place string, writeRest func(Fields) error) error {
	raw, given := fields[orderField]
	if !given {
		return writeRest(fields)
	}

	var err error
	if *order, err = schema.ReadNumber(raw, schema.At(place, orderField), orderRange); err != nil {
		return err
	}

	rest := maps.Clone(fields)
	delete(rest, orderField)
	return writeRest(rest)
}

func (d *draft) delete(key Key) error {
	if key.Kind == schema.Track.Name {
		points := d.pointsOf(key.ID).ids()
		if d.exact && len(points) > 0 {
			return fault.NotNow.Errorf("%v still has points", key)
		}
		for _, id := range points {
			d.noteDeletion(pointKey(key.ID, id))
		}
		delete(d.points, key.ID)
	}
	d.noteDeletion(key)
	d.listFor(key).remove(key.ID)
	return nil
}

func (d *draft) noteDeletion(key Key) {
	d.touch(key)
	d.deleted[key] = d.fieldsOf(key)
}

// parentsFirst sorts ops so that a track is created before its points, and
// deleted after them.
func parentsFirst(ops []Op) []Op {
	rank := func(op Op) int {
		switch {
		case op.Kind != schema.Track.Name:
			return 1
		case op.Op == opDelete:
			return 2
		default:
			return 0
		}
	}
	slices.SortStableFunc(ops, func(a, b Op) int { return cmp.Compare(rank(a), rank(b)) })
	return ops
}

// values is a shorthand for the fields that a named command writes.
type values = map[string]any

// NewOp returns an op that writes fields. A nil value unsets one.
func NewOp(op string, key Key, fields map[string]any) Op {
	encoded := make(Fields, len(fields))
	for name, value := range fields {
		encoded[name] = schema.Marshal(value)
	}
	return Op{Op: op, Key: key, Fields: encoded}
}

func (d *draft) create(key Key, fields values) error {
	return d.apply(NewOp(opCreate, key, fields), key.String())
}

func (d *draft) set(key Key, fields values) error {
	return d.apply(NewOp(opSet, key, fields), key.String())
}

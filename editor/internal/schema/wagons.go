package schema

import (
	"encoding/json"
	"reflect"
	"strconv"
)

// WagonKey is the member that tells a wagon from the others in its list, wherever it is moved to.
// Like a record's order, it is there for editing together, and no file has it.
const WagonKey = "key"

// DefaultWagonKey is the key of a wagon that has none: its place in the list, from 1.
func DefaultWagonKey(index int) string {
	return strconv.Itoa(index + 1)
}

func (r *Reader) readWagons(target reflect.Value, raw json.RawMessage, place string) error {
	entries, err := List(raw, place, Wagon.Limit)
	if err != nil {
		return err
	}

	wagons := reflect.MakeSlice(target.Type(), len(entries), len(entries))
	for i, entry := range entries {
		if err := r.readWagon(wagons.Index(i), entry, Index(place, i)); err != nil {
			return err
		}
	}
	target.Set(wagons)
	return nil
}

func (r *Reader) readWagon(wagon reflect.Value, raw json.RawMessage, place string) error {
	values, err := Object(raw, place)
	if err != nil {
		return err
	}
	if key, err := ReadID(values[WagonKey], ""); err == nil && !r.ReadsFile {
		wagon.FieldByName(capitalised(WagonKey)).SetString(key)
		delete(values, WagonKey)
	}
	return r.Create(Wagon, wagon.Addr().Interface(), values, place)
}

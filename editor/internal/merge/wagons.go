package merge

import (
	"encoding/json"

	"github.com/monorail/monorail/editor/internal/schema"
)

func mergeWagons(path Path, values Values, accept Accept) json.RawMessage {
	lists := keyedLists{base: wagonsOf(values.Base), wanted: wagonsOf(values.Wanted), present: wagonsOf(values.Present)}
	merged := lists.merge(path, accept, func(key string, wagon Values) json.RawMessage {
		switch {
		case wagon.Base == nil || wagon.Wanted == nil:
			return mergeWhole(path.To(key), wagon, accept)
		case wagon.Present == nil:
			accept(Edit{Paths: []Path{path.To(key)}, Conflicts: true, DeletedWagon: key})
			return nil
		default:
			return mergeObject(schema.Wagon, path.To(key), wagon, accept)
		}
	})

	wagons := make([]json.RawMessage, len(merged.keys))
	for i, key := range merged.keys {
		members := membersOf(merged.values[key])
		// Leaving out a key that the place implies gives each list one spelling.
		if key != schema.DefaultWagonKey(i) {
			members.add(schema.WagonKey, schema.Marshal(key))
		}
		wagons[i] = members.object()
	}
	return listOf(wagons)
}

// wagonsOf returns each wagon's other members under its key.
func wagonsOf(list json.RawMessage) (wagons keyedList) {
	for wagon := range schema.Parts(list) {
		key := schema.DefaultWagonKey(len(wagons.keys))
		var others keyedList
		for name, value := range schema.Members(wagon) {
			if name == schema.WagonKey {
				key, _ = schema.ReadID(value, "") // It was checked when it was read.
			} else {
				others.add(name, value)
			}
		}

		// A program that copies a wagon copies its key too.
		for n := len(wagons.keys); wagons.has(key); n++ {
			key = schema.DefaultWagonKey(n)
		}
		wagons.add(key, others.object())
	}
	return wagons
}

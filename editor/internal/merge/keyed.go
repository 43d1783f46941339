package merge

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/monorail/monorail/editor/internal/schema"
)

// keyedList is values in an order, each under a key of its own: properties by name, or wagons.
type keyedList struct {
	keys   []string
	values map[string]json.RawMessage
}

func membersOf(object json.RawMessage) (members keyedList) {
	for name, value := range schema.Members(object) {
		members.add(name, value)
	}
	return members
}

func (l *keyedList) add(key string, value json.RawMessage) {
	if l.values == nil {
		l.values = map[string]json.RawMessage{}
	}
	l.keys = append(l.keys, key)
	l.values[key] = value
}

func (l *keyedList) has(key string) bool {
	return l.values[key] != nil
}

// keysWhere returns those that pass a test, in order.
func (l *keyedList) keysWhere(passes func(key string) bool) []string {
	return slices.DeleteFunc(slices.Clone(l.keys), func(key string) bool { return !passes(key) })
}

func (l *keyedList) object() json.RawMessage {
	object := json.RawMessage("{")
	for i, key := range l.keys {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(object, schema.Marshal(key)...)
		object = append(object, ':')
		object = append(object, l.values[key]...)
	}
	return append(object, '}')
}

// keyedLists are the three sides of a merge.
type keyedLists struct {
	base, wanted, present keyedList
}

// merge asks mergeEntry for each entry that was added, altered or removed. A side that lacks the entry has nil.
func (s *keyedLists) merge(path Path, accept Accept, mergeEntry func(key string, entry Values) json.RawMessage) keyedList {
	changed := map[string]json.RawMessage{}
	removed := s.base.keysWhere(func(key string) bool { return !s.wanted.has(key) })
	for _, key := range slices.Concat(s.wanted.keys, removed) {
		entry := Values{Base: s.base.values[key], Wanted: s.wanted.values[key], Present: s.present.values[key]}
		if !bytes.Equal(entry.Base, entry.Wanted) {
			changed[key] = mergeEntry(key, entry)
		}
	}

	var merged keyedList
	for _, key := range s.withNewKeys(s.reordered(path, accept)) {
		value, isChanged := changed[key]
		if !isChanged {
			value = s.present.values[key]
		}
		if value != nil {
			merged.add(key, value)
		}
	}
	return merged
}

// reordered returns the present keys, in which those that were moved share their places in the wanted order.
func (s *keyedLists) reordered(path Path, accept Accept) []string {
	isShared := func(key string) bool { return s.base.has(key) && s.wanted.has(key) && s.present.has(key) }
	was, wanted := s.base.keysWhere(isShared), s.wanted.keysWhere(isShared)

	var edit Edit
	moved := map[string]bool{}
	for i, key := range wanted {
		if key != was[i] {
			moved[key] = true
			edit.Paths = append(edit.Paths, path.To(key).To("order"))
		}
	}
	isMoved := func(key string) bool { return moved[key] }
	edit.Conflicts = !slices.Equal(s.base.keysWhere(isMoved), s.present.keysWhere(isMoved))
	if len(moved) == 0 || !accept(edit) {
		return s.present.keys
	}

	keys, next := slices.Clone(s.present.keys), s.wanted.keysWhere(isMoved)
	for i, key := range keys {
		if moved[key] {
			keys[i], next = next[0], next[1:]
		}
	}
	return keys
}

// withNewKeys puts each wanted key that is not present after the one that precedes it, or else first.
func (s *keyedLists) withNewKeys(keys []string) []string {
	var all []string
	newAfter := map[string][]string{}
	var previous *string
	for _, key := range s.wanted.keys {
		switch {
		case s.present.has(key):
			previous = &key
		case previous == nil:
			all = append(all, key)
		default:
			newAfter[*previous] = append(newAfter[*previous], key)
		}
	}

	for _, key := range keys {
		all = append(all, key)
		all = append(all, newAfter[key]...)
	}
	return all
}

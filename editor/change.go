package editor

import (
	"bytes"
	"maps"

	"github.com/monorail/monorail/editor/internal/merge"
	"github.com/monorail/monorail/editor/internal/schema"
)

// Change is one entry in a layout's log. The same value is stored, sent to
// every viewer, and inverted for undo.
type Change struct {
	Revision int64 `json:"revision"`
	Origin
	Label string `json:"label"`
	// Action is "undo" or "redo" for a change that takes another back, and "restore" for one that takes back many.
	Action string `json:"action,omitempty"`
	// Cancelled says that it takes back its gesture, which then leaves no step to undo.
	Cancelled bool   `json:"cancelled,omitempty"`
	Diffs     []Diff `json:"diffs"`
}

// Origin says where a command came from.
type Origin struct {
	// Author is a browser. Each author has their own undo.
	Author string `json:"author"`
	// AuthorName is what the person called themselves at the time.
	AuthorName string `json:"authorName,omitempty"`
	// Client is a tab, and Seq numbers its commands so that none is applied twice.
	Client string `json:"client,omitempty"`
	Seq    int64  `json:"seq,omitempty"`
	// Gesture is shared by the changes that are undone as one step, such as those of a drag.
	Gesture string `json:"gesture,omitempty"`
}

// IsNumbered says whether the command could be recognised if it were sent again.
func (o Origin) IsNumbered() bool {
	return o.Client != "" && o.Seq > 0
}

// Diff is what a change did to one record: the fields that it altered, before
// and after. A created record has no Before, a deleted one no After, and the
// other side then holds all of its fields.
type Diff struct {
	Key
	Before Fields `json:"before,omitempty"`
	After  Fields `json:"after,omitempty"`
}

// IsEmpty says whether there is nothing to log. An undo or a cancel that could alter no record still uses up its step.
func (c *Change) IsEmpty() bool {
	return len(c.Diffs) == 0 && c.Action == "" && !c.Cancelled
}

// Created lists the records that the change made.
func (c *Change) Created() []Key {
	created := []Key{}
	for _, diff := range c.Diffs {
		if diff.Before == nil {
			created = append(created, diff.Key)
		}
	}
	return created
}

// Continues says whether the change belongs to the same gesture as an earlier one.
func (c *Change) Continues(earlier *Change) bool {
	return c.Gesture != "" && c.Gesture == earlier.Gesture && c.Author == earlier.Author &&
		c.Action == "" && earlier.Action == ""
}

// After returns the one change that does what an earlier one and then c did.
func (c *Change) After(earlier *Change) Change {
	later := make(map[Key]Diff, len(c.Diffs))
	for _, diff := range c.Diffs {
		later[diff.Key] = diff
	}

	merged := *c
	merged.Label = earlier.Label
	merged.Diffs = make([]Diff, 0, len(earlier.Diffs))
	for _, diff := range earlier.Diffs {
		changed := true
		if next, again := later[diff.Key]; again {
			delete(later, diff.Key)
			diff, changed = diff.then(next)
		}
		if changed {
			merged.Diffs = append(merged.Diffs, diff)
		}
	}
	for _, diff := range c.Diffs {
		if _, first := later[diff.Key]; first {
			merged.Diffs = append(merged.Diffs, diff)
		}
	}
	return merged
}

func (d Diff) then(next Diff) (Diff, bool) {
	var before, after Fields
	if d.Before != nil {
		before = overlaid(next.Before, d.startingValues(next))
	}
	if next.After != nil {
		after = overlaid(d.After, next.After)
	}
	return newDiff(d.Key, before, after)
}

// startingValues returns d.Before, with each part that someone else wrote between
// the two diffs. Undoing both then gives their value back, and not an older one.
func (d Diff) startingValues(next Diff) Fields {
	values := maps.Clone(d.Before)
	for name, left := range d.After {
		if found, again := next.Before[name]; again && !bytes.Equal(found, left) {
			sides := merge.Values{Base: left, Wanted: valueOf(d.Before, name), Present: found}
			values[name] = merge.Field(kindNamed(d.Kind), name, sides, func(edit merge.Edit) bool { return !edit.Conflicts })
		}
	}
	return values
}

// overlaid returns the fields of both, with top winning, less those that are unset.
func overlaid(bottom, top Fields) Fields {
	fields := make(Fields, len(bottom)+len(top))
	maps.Copy(fields, bottom)
	maps.Copy(fields, top)
	for name, value := range fields {
		if schema.IsNull(value) {
			delete(fields, name)
		}
	}
	return fields
}

// newDiff compares two states of a record, nil where it does not exist.
func newDiff(key Key, before, after Fields) (diff Diff, changed bool) {
	if before == nil || after == nil {
		return Diff{Key: key, Before: before, After: after}, before != nil || after != nil
	}

	diff = Diff{Key: key, Before: Fields{}, After: Fields{}}
	for name := range overlaid(before, after) {
		if was, is := valueOf(before, name), valueOf(after, name); !bytes.Equal(was, is) {
			diff.Before[name], diff.After[name] = was, is
		}
	}
	return diff, len(diff.After) > 0
}

func valueOf(fields Fields, name string) []byte {
	if value, set := fields[name]; set {
		return value
	}
	return schema.Null
}

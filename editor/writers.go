package editor

import (
	"cmp"
	"maps"
	"slices"
)

// Author is a browser, and what its person called themselves.
type Author struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// Writer is the command's author with their name.
func (o Origin) Writer() Author {
	return Author{ID: o.Author, Name: o.AuthorName}
}

// writes has someone who wrote each field of each record.
type writes map[Key]map[string]Author

// writesSince returns what all authors but one have written after a revision, and not taken back.
func (h *History) writesSince(except string, revision int64) writes {
	since := writes{}
	for author, theirs := range h.authors {
		for _, step := range slices.Backward(theirs.undo) {
			if author == except || step.Revision <= revision {
				break
			}
			since.add(&step)
		}
	}
	return since
}

func (w writes) add(change *Change) {
	for _, diff := range change.Diffs {
		if w[diff.Key] == nil {
			w[diff.Key] = map[string]Author{}
		}
		for _, side := range []Fields{diff.Before, diff.After} {
			for name := range side {
				w[diff.Key][name] = change.Writer()
			}
		}
	}
}

// fieldKey names a field of a record. With no name, it stands for the record's creation.
type fieldKey struct {
	Key
	name string
}

// lastWriters has who last wrote each field, and at which revision. Unlike
// the stacks of undo, it forgets nothing until the record is deleted.
type lastWriters map[fieldKey]stamp

type stamp struct {
	Author
	revision int64
}

func (l lastWriters) record(change *Change) {
	written := stamp{change.Writer(), change.Revision}
	for _, diff := range change.Diffs {
		switch {
		case diff.Before == nil:
			l[fieldKey{Key: diff.Key}] = written
		case diff.After == nil:
			delete(l, fieldKey{Key: diff.Key})
			for name := range diff.Before {
				delete(l, fieldKey{diff.Key, name})
			}
		default:
			for name := range diff.After {
				l[fieldKey{diff.Key, name}] = written
			}
		}
	}
}

// Overwritten returns who else wrote, after a revision, something that a new change replaces or deletes.
func (h *History) Overwritten(change *Change, since int64) []Author {
	found := map[string]Author{}
	for _, diff := range change.Diffs {
		for name := range diff.Before {
			last := cmp.Or(h.writers[fieldKey{diff.Key, name}], h.writers[fieldKey{Key: diff.Key}])
			if last.revision > since && last.ID != change.Author && name != orderField {
				found[last.ID] = last.Author
			}
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Author) int { return cmp.Compare(a.ID, b.ID) })
}

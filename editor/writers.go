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
				w[diff.Key][name] = Author{ID: change.Author, Name: change.AuthorName}
			}
		}
	}
}

// Overwritten returns who wrote, after a revision, something that a new change replaces or deletes.
func (h *History) Overwritten(change *Change, since int64) []Author {
	others := h.writesSince(change.Author, since)
	found := map[string]Author{}
	for _, diff := range change.Diffs {
		for name := range diff.Before {
			if writer, written := others[diff.Key][name]; written && name != orderField {
				found[writer.ID] = writer
			}
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Author) int { return cmp.Compare(a.ID, b.ID) })
}

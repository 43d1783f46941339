package editor

import (
	"maps"
	"slices"

	"github.com/monorail/monorail/editor/internal/merge"
)

// Author identifies a browser, with the name that its user gave.
type Author struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// Writer is the command's author with their name.
func (o Origin) Writer() Author {
	return Author{ID: o.Author, Name: o.AuthorName}
}

// writeStamp is who wrote something, and at which revision.
type writeStamp struct {
	Author
	revision int64
}

// wholeRecord is the path that a record's creation or deletion writes.
const wholeRecord merge.Path = ""

// writes has who last wrote each part of each record.
type writes map[Key]recordWrites

type recordWrites map[merge.Path]*writeStamp

// These keep a record's writes small, and quick to search.
const (
	// A write to more parts of a field than this counts for all of it.
	maxPaths = 64
	// With more writes than this, the older half are forgotten.
	maxWrites = 1024
)

// record takes in the next change of the log, and forgets the records that it deleted.
func (w writes) record(change *Change) {
	written := &writeStamp{change.Writer(), change.Revision}
	for _, diff := range change.Diffs {
		if diff.After == nil {
			delete(w, diff.Key)
		} else {
			w.add(diff, written)
		}
	}
}

func (w writes) add(diff Diff, written *writeStamp) {
	if w[diff.Key] == nil {
		w[diff.Key] = recordWrites{}
	}
	w[diff.Key].add(diff.paths(), written)
}

// paths returns the parts that a diff writes. It leaves out a record's order: the editor itself moves that to make room.
func (d Diff) paths() []merge.Path {
	if d.Before == nil || d.After == nil {
		return []merge.Path{wholeRecord}
	}

	var paths []merge.Path
	for name, after := range d.After {
		if name == orderField {
			continue
		}
		changed := merge.Changed(kindNamed(d.Kind), name, valueOf(d.Before, name), after)
		if len(changed) > maxPaths {
			changed = []merge.Path{wholeRecord.To(name)}
		}
		paths = append(paths, changed...)
	}
	return paths
}

func (w recordWrites) add(paths []merge.Path, written *writeStamp) {
	for _, path := range paths {
		w[path] = written
	}
	if len(w) <= maxWrites {
		return
	}

	revisions := make([]int64, 0, len(w))
	for _, other := range w {
		revisions = append(revisions, other.revision)
	}
	slices.Sort(revisions)
	maps.DeleteFunc(w, func(_ merge.Path, other *writeStamp) bool { return other.revision < revisions[len(revisions)/2] })
}

// writesSince returns what all but a change's author have written to its records since, and not taken back.
func (h *History) writesSince(change *Change) writes {
	since := make(writes, len(change.Diffs))
	for _, diff := range change.Diffs {
		since[diff.Key] = nil
	}

	for author, theirs := range h.authors {
		for _, step := range slices.Backward(theirs.undo) {
			if author == change.Author || step.Revision <= change.Revision {
				break
			}
			written := &writeStamp{step.Writer(), step.Revision}
			for _, diff := range step.Diffs {
				if _, matters := since[diff.Key]; matters {
					since.add(diff, written)
				}
			}
		}
	}
	return since
}

// stampsAt returns the last write that covers each path, and the later ones to parts within it.
func (w recordWrites) stampsAt(paths ...merge.Path) []*writeStamp {
	var stamps []*writeStamp
	for _, path := range paths {
		covering := &writeStamp{}
		var within []*writeStamp
		for other, written := range w {
			switch {
			case other.Covers(path) && written.revision > covering.revision:
				covering = written
			case path.Covers(other):
				within = append(within, written)
			}
		}

		if covering.revision > 0 {
			stamps = append(stamps, covering)
		}
		for _, written := range within {
			if written.revision > covering.revision {
				stamps = append(stamps, written)
			}
		}
	}
	return stamps
}

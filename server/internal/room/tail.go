package room

import (
	"slices"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/server/internal/store"
)

// tailLength is how many people can drag at once, and each still make one entry in the log.
const tailLength = 32

// tail is the end of the log, where a change may join the earlier entry of its gesture. The zero value is empty.
type tail struct {
	movable []editor.Change
	// latest has each author's last entry, less its diffs.
	latest map[string]editor.Change
}

// commitFor says how a change goes into the log.
func (t *tail) commitFor(change editor.Change) store.Commit {
	latest := t.latest[change.Author]
	if !change.Continues(&latest) {
		return store.Commit{Entry: change}
	}

	// Joining moves the earlier entry to the end of the log, past what others have done since.
	i := slices.IndexFunc(t.movable, func(entry editor.Change) bool { return entry.Revision == latest.Revision })
	blocks := func(other editor.Change) bool { return !t.movable[i].CommutesWith(&other) }
	if i < 0 || slices.ContainsFunc(t.movable[i+1:], blocks) {
		return store.Commit{Entry: change, Continues: latest.Revision}
	}
	return store.Commit{Entry: change.After(&t.movable[i]), Replaces: latest.Revision}
}

func (t *tail) add(entry editor.Change, replaces int64) {
	t.movable = slices.DeleteFunc(t.movable, func(other editor.Change) bool { return other.Revision == replaces })
	t.movable = append(t.movable[max(len(t.movable)-tailLength+1, 0):], entry)

	if t.latest == nil {
		t.latest = map[string]editor.Change{}
	}
	entry.Diffs = nil
	t.latest[entry.Author] = entry
}

// fixUpTo keeps a named moment as it is: no entry up to it may be moved.
func (t *tail) fixUpTo(revision int64) {
	t.movable = slices.DeleteFunc(t.movable, func(entry editor.Change) bool { return entry.Revision <= revision })
}

package room

import (
	"slices"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/server/internal/store"
)

// maxOpenGestures is how many people can drag at once, and each still make one entry in the log.
const maxOpenGestures = 32

// gestureLog is the end of the log, where a change may join the earlier entry of its gesture. The zero value is empty.
type gestureLog struct {
	movable []editor.Change
	// latest has each author's last entry, less its diffs.
	latest map[string]editor.Change
}

// commitFor says how a change goes into the log.
func (g *gestureLog) commitFor(change editor.Change) store.Commit {
	latest := g.latest[change.Author]
	if !change.Continues(&latest) {
		return store.Commit{Entry: change}
	}

	// Joining moves the earlier entry to the end of the log, past what others have done since.
	i := slices.IndexFunc(g.movable, func(entry editor.Change) bool { return entry.Revision == latest.Revision })
	blocks := func(other editor.Change) bool { return !g.movable[i].CommutesWith(&other) }
	if i < 0 || slices.ContainsFunc(g.movable[i+1:], blocks) {
		return store.Commit{Entry: change, Continues: latest.Revision}
	}
	return store.Commit{Entry: change.After(&g.movable[i]), Replaces: latest.Revision}
}

func (g *gestureLog) add(entry editor.Change, replaces int64) {
	g.movable = slices.DeleteFunc(g.movable, func(other editor.Change) bool { return other.Revision == replaces })
	g.movable = append(g.movable[max(len(g.movable)-maxOpenGestures+1, 0):], entry)

	if g.latest == nil {
		g.latest = map[string]editor.Change{}
	}
	entry.Diffs = nil
	g.latest[entry.Author] = entry
}

// freezeUpTo keeps a named moment as it is: no entry up to it may be moved.
func (g *gestureLog) freezeUpTo(revision int64) {
	g.movable = slices.DeleteFunc(g.movable, func(entry editor.Change) bool { return entry.Revision <= revision })
}

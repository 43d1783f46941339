package room

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/server/internal/protocol"
)

const (
	// tailLength is how many people can drag at once, and each still make one entry in the log.
	tailLength = 32
	// thinningInterval is in revisions. It keeps each thinning short enough to run between two commands.
	thinningInterval = 256
)

// tail is the last entries of the log, which a later change of their gesture may join.
type tail []editor.Change

// entryFor returns what the log should get for a change, and the revision of the entry that it replaces, or 0.
func (t tail) entryFor(change editor.Change) (entry editor.Change, replaces int64) {
	for i, earlier := range slices.Backward(t) {
		if earlier.Author != change.Author {
			continue
		}
		// Joining moves the earlier entry to the end of the log, past what others have done since.
		blocks := func(other editor.Change) bool { return !earlier.CommutesWith(&other) }
		if change.Continues(&earlier) && !slices.ContainsFunc(t[i+1:], blocks) {
			return change.After(&earlier), earlier.Revision
		}
		break
	}
	return change, 0
}

func (t *tail) add(entry editor.Change, replaces int64) {
	*t = slices.DeleteFunc(*t, func(other editor.Change) bool { return other.Revision == replaces })
	*t = append((*t)[max(len(*t)-tailLength+1, 0):], entry)
}

func (r *room) thinIfDue() {
	if r.revision%thinningInterval == 0 {
		// A failure is logged, and leaves the log as it was for the next try.
		_ = r.write(func(ctx context.Context) error { return r.store.Thin(ctx, r.id) })
	}
}

func (r *room) restore(command editor.Command) (editor.Result, error) {
	revision, err := command.Revision()
	if err != nil {
		return editor.Result{}, err
	}
	past, err := r.store.LoadMoment(context.WithoutCancel(r.life), r.id, revision)
	if err != nil {
		return editor.Result{}, err
	}

	result, err := r.document.Restore(past, cmp.Or(command.Label, "Restore an earlier version"))
	result.Warnings = command.Ignored("revision")
	return result, err
}

func nameMoment(r *room, command editor.Command, _ *protocol.Reply) error {
	revision, err := command.Revision()
	if err != nil {
		return err
	}
	name, err := command.Text("name")
	if err != nil {
		return err
	}

	name = strings.TrimSpace(name)
	if err := r.write(func(ctx context.Context) error { return r.store.NameMoment(ctx, r.id, revision, name) }); err != nil {
		return err
	}
	// A named moment must stay as it is, so no entry up to it may be moved.
	r.tail = slices.DeleteFunc(r.tail, func(entry editor.Change) bool { return entry.Revision <= revision })
	r.broadcast(protocol.MomentNamed{Revision: revision, Name: name})
	return nil
}

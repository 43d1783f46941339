package room

import (
	"cmp"
	"context"
	"strings"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/server/internal/protocol"
)

// thinningInterval is in revisions. It keeps each thinning short enough to run between two commands.
const thinningInterval = 256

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
	r.gestureLog.freezeUpTo(revision)
	r.broadcast(protocol.MomentNamed{Revision: revision, Name: name})
	return nil
}

package room

import (
	"cmp"
	"context"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/store"
)

// anonymous is the author of commands that name none. They share one undo.
const anonymous = "anonymous"

func (r *room) execute(command editor.Command) (protocol.Reply, error) {
	command.Author = cmp.Or(command.Author, anonymous)
	reply := protocol.Reply{Revision: r.revision, Created: []editor.Key{}}
	if ride, isRide := rideCommands[command.Type]; isRide {
		reply.Warnings = command.Ignored(ride.fields...)
		err := ride.handler(r, command, &reply)
		return reply, err
	}
	if command.Seq > 0 && command.Seq <= r.lastSeq[command.Client] {
		return reply, nil // It was applied, and its answer was lost.
	}

	result, err := r.document.Execute(command, &r.history)
	if err != nil {
		return protocol.Reply{}, err
	}
	// An undo that could change nothing is logged all the same: it uses up its step.
	if len(result.Change.Diffs) > 0 || result.Change.Action != "" {
		result.Change.Origin = command.Origin
		if err := r.commit(result); err != nil {
			return protocol.Reply{}, err
		}
	}

	reply.Revision, reply.Created = r.revision, result.Change.Created()
	reply.Message, reply.Warnings = result.Message, result.Warnings
	return reply, nil
}

// commit makes a change durable, and only then lets the room or anyone else see it.
func (r *room) commit(result editor.Result) error {
	change := result.Change
	change.Revision = r.revision + 1

	commit := store.Commit{Entry: change, Records: result.Records, Name: result.Document.Layout.Name}
	if change.Continues(&r.lastEntry) {
		commit.Entry, commit.Replaces = change.After(&r.lastEntry), r.lastEntry.Revision
	}
	// A write that has begun is finished, even if the room is being closed.
	if err := r.store.Commit(context.WithoutCancel(r.life), r.id, commit); err != nil {
		if fault.From(err).Code == fault.NotSaved {
			r.log.Error("a change was not saved", "error", err)
		}
		return err
	}

	r.advance() // The write took time, and a train may have arrived meanwhile.
	trainsBefore := len(r.document.Line.Trains)
	r.document, r.revision, r.lastEntry = result.Document, change.Revision, commit.Entry
	r.history.Record(change)
	if change.Client != "" && change.Seq > 0 {
		r.lastSeq[change.Client] = change.Seq
	}

	journeys := r.dispatcher.Follow(r.document.Line, r.now)
	r.broadcast(protocol.Changed{Change: change, Journeys: journeys, Steps: r.history.Steps(change.Author)})
	if len(journeys) > 0 || len(r.document.Line.Trains) < trainsBefore {
		r.streamStill()
	}
	return nil
}

package room

import (
	"slices"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/playtest"
	"github.com/monorail/monorail/server/internal/protocol"
)

// maxActionSize is in bytes. The largest action is a note's, with its text.
const maxActionSize = 4 << 10

func (v *Viewer) handleAction(data []byte) error {
	var action protocol.Action
	if err := v.readPersonal("playtest action", data, maxActionSize, &action); err != nil {
		return err
	}

	v.inRoom(func() {
		v.room.playtest.Do(playtest.Person{ID: v.peer.ID, Role: v.options.Role}, action)
		if playing := v.room.playtest.IsRiding(v.peer.ID); playing != v.peer.Playing {
			v.peer.Playing = playing
			v.room.sendToPeople(v, v.peer)
		}
	})
	return nil
}

// checkReach refuses a rider's pullLever unless they are near a lever in one of the train's wagons.
func (v *Viewer) checkReach(command editor.Command) error {
	if command.Type != "pullLever" {
		return nil
	}
	train, err := command.Train(v.room.document)
	if err != nil {
		return err
	}
	return v.room.playtest.CheckLever(v.peer.ID, train)
}

// playtestRoom is a room as its playtest sees it. Like the room's own methods, these run on its goroutine.
type playtestRoom struct {
	*room
}

func (r playtestRoom) Document() *editor.Document {
	return r.document
}

func (r playtestRoom) StateOf(train *ride.Train) ride.State {
	return train.StateAt(r.traffic.Journey(train.Record.ID), r.now)
}

func (r playtestRoom) Stopwatch() float64 {
	return r.clock.stopwatch()
}

func (r playtestRoom) People() (ids []string) {
	for _, person := range r.people() {
		if !person.peer.Away {
			ids = append(ids, person.peer.ID)
		}
	}
	return ids
}

func (r playtestRoom) Send(message protocol.Message, to ...string) {
	if len(to) == 0 {
		return
	}
	data := protocol.Encode(message)
	for _, viewer := range r.viewers {
		if viewer.IsPerson() && slices.Contains(to, viewer.peer.ID) {
			viewer.enqueue(data)
		}
	}
}

func (r playtestRoom) Restart() {
	r.clock.setPlaying(true)
	r.restart()
}

// AddNote uses the note's id as the gesture, so the words that its rider then types are the same step of undo.
func (r playtestRoom) AddNote(person, text string, position spline.Vec3) (string, error) {
	viewer := r.viewerOf(person)
	id := editor.NewID()
	fields := map[string]any{"name": text, "position": position, "by": viewer.peer.Name}
	op := map[string]any{"op": "create", "kind": "note", "id": id, "fields": fields}

	command, err := editor.NewCommand(map[string]any{"type": "edit", "label": "Leave note", "gesture": id, "ops": []any{op}})
	if err != nil {
		return "", err
	}
	command.Origin = viewer.origin(command.Origin)
	_, err = r.execute(command, viewer.options.Role)
	return id, err
}

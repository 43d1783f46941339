package room

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/playtest"
	"github.com/monorail/monorail/server/internal/protocol"
)

// maxActionSize is in bytes. The largest action is a note's, with its text.
const maxActionSize = 4 << 10

func (v *Viewer) takeAction(data []byte) error {
	var action protocol.Action
	if err := v.readPersonal("playtest action", data, maxActionSize, &action); err != nil {
		return err
	}

	v.inRoom(func() {
		v.room.playtest.Do(playtest.Person{ID: v.peer.ID, Role: v.options.Role}, action)
		if playing := v.room.playtest.IsRiding(v.peer.ID); playing != v.peer.Playing {
			v.peer.Playing = playing
			v.room.tellPeople(v, v.peer)
		}
	})
	return nil
}

// checkReach holds a rider to the levers in the wagons.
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

// venue is a room as its playtest sees it. Like the room's own methods, these run on its goroutine.
type venue struct {
	*room
}

func (v venue) Document() *editor.Document {
	return v.document
}

func (v venue) StateOf(train *ride.Train) ride.State {
	return train.StateAt(v.traffic.Journey(train.Record.ID), v.now)
}

func (v venue) Stopwatch() float64 {
	return v.clock.stopwatch()
}

func (v venue) People() (ids []string) {
	for _, person := range v.people() {
		if !person.peer.Away {
			ids = append(ids, person.peer.ID)
		}
	}
	return ids
}

func (v venue) Send(message protocol.Message, to ...string) {
	if len(to) == 0 {
		return
	}
	data := protocol.Encode(message)
	for _, viewer := range v.viewers {
		if viewer.IsPerson() && slices.Contains(to, viewer.peer.ID) {
			viewer.enqueue(data)
		}
	}
}

func (v venue) Restart() {
	v.clock.setPlaying(true)
	v.restart()
}

// AddNote uses the note's id as the gesture, so the words that its rider then types are the same step of undo.
func (v venue) AddNote(person, text string, position spline.Vec3) (string, error) {
	viewer := v.viewerOf(person)
	id := strings.ToLower(rand.Text()[:12])
	fields := map[string]any{"name": text, "position": position, "by": viewer.peer.Name}
	op := map[string]any{"op": "create", "kind": "note", "id": id, "fields": fields}

	data, err := json.Marshal(map[string]any{"type": "edit", "label": "Leave note", "gesture": id, "ops": []any{op}})
	if err != nil {
		return "", err
	}
	command, err := editor.ParseCommand(data)
	if err != nil {
		return "", err
	}
	command.Origin = viewer.origin(command.Origin)
	_, err = v.execute(command, viewer.options.Role)
	return id, err
}

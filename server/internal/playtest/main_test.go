package playtest

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/roles"
)

// fakeRoom is a room whose clock and train a test moves by hand. It holds the test line, with a crate "box" of 60 cm
// on the ground at (100, 1000). The train stands at West, with the middle of its floor at (500, 0, 550).
type fakeRoom struct {
	t *testing.T
	*Playtest
	document *editor.Document
	train    ride.State
	now      float64
	people   []string
	roles    map[string]roles.Role
	mail     map[string][]protocol.Message
	restarts int
	notes    []string
}

func newFakeRoom(t *testing.T, commands ...string) *fakeRoom {
	t.Helper()
	commands = append([]string{createCrate("box", `{"name":"Box","position":[100,1000,0],"size":60}`)}, commands...)
	s := &fakeRoom{
		t: t, document: editortest.Document(t, commands...), train: ride.State{Head: 1000, Direction: 1}, now: 100,
		roles: map[string]roles.Role{}, mail: map[string][]protocol.Message{},
	}
	s.Playtest = New(s)
	return s
}

func (s *fakeRoom) Document() *editor.Document     { return s.document }
func (s *fakeRoom) StateOf(*ride.Train) ride.State { return s.train }
func (s *fakeRoom) Stopwatch() float64             { return s.now }
func (s *fakeRoom) People() []string               { return s.people }
func (s *fakeRoom) Restart()                       { s.restarts++ }

func (s *fakeRoom) Send(message protocol.Message, to ...string) {
	for _, person := range to {
		s.mail[person] = append(s.mail[person], message)
	}
}

func (s *fakeRoom) AddNote(person, text string, at spline.Vec3) (string, error) {
	s.notes = append(s.notes, fmt.Sprintf("%s: %s at %.0f", person, text, at))
	return fmt.Sprint("note", len(s.notes)), nil
}

func (s *fakeRoom) edit(command string) {
	s.t.Helper()
	s.document = editortest.Execute(s.t, s.document, command).Document
	s.Follow()
}

// try returns why an action was refused, or nothing if it was not.
func (s *fakeRoom) try(person string, action protocol.Action) string {
	before := len(s.mail[person])
	s.Do(Person{ID: person, Role: cmp.Or(s.roles[person], roles.Edit)}, action)
	for _, message := range s.mail[person][before:] {
		if refused, is := message.(protocol.ActionRefused); is {
			return refused.Error.Message
		}
	}
	return ""
}

func (s *fakeRoom) must(person string, action protocol.Action) {
	s.t.Helper()
	if refusal := s.try(person, action); refusal != "" {
		s.t.Fatalf("%s may not %s: %s", person, action.Do, refusal)
	}
}

// enter has a person join, and returns what they are told.
func (s *fakeRoom) enter(person string, motion *protocol.Motion) protocol.Playtest {
	s.t.Helper()
	if !slices.Contains(s.people, person) {
		s.people = append(s.people, person)
	}
	s.must(person, protocol.Action{Do: "join", Motion: motion})
	return last[protocol.Playtest](s, person)
}

// received takes the messages of one type out of a person's mail.
func received[T protocol.Message](s *fakeRoom, person string) (messages []T) {
	s.mail[person] = slices.DeleteFunc(s.mail[person], func(message protocol.Message) bool {
		wanted, is := message.(T)
		if is {
			messages = append(messages, wanted)
		}
		return is
	})
	return messages
}

func last[T protocol.Message](s *fakeRoom, person string) T {
	s.t.Helper()
	messages := received[T](s, person)
	if len(messages) == 0 {
		s.t.Fatalf("%s got no %T", person, *new(T))
	}
	return messages[len(messages)-1]
}

func createCrate(id, fields string) string {
	return `{"type":"edit","ops":[{"op":"create","kind":"crate","id":"` + id + `","fields":` + fields + `}]}`
}

func setMovement(fields string) string {
	return `{"type":"edit","ops":[{"op":"set","kind":"layout","fields":{"movement":` + fields + `}}]}`
}

func standing(x, y, z float64) *protocol.Motion {
	place := protocol.Place{Position: spline.Vec3{X: x, Y: y, Z: z}}
	return &protocol.Motion{Place: place, Rotation: protocol.Quaternion{0, 0, 0, 1}, Gait: protocol.Walking}
}

func aboard(x, y, z float64) *protocol.Motion {
	motion := standing(x, y, z)
	motion.Base = &protocol.Base{Train: "red"}
	return motion
}

func with(motion *protocol.Motion, change func(*protocol.Motion)) *protocol.Motion {
	change(motion)
	return motion
}

func moveTo(motion *protocol.Motion) protocol.Action {
	return protocol.Action{Do: "move", Motion: motion}
}

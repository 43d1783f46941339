// Package playtest decides what the riders of one layout may do: where they can
// be, who holds a crate, when an item is ready and when a group starts.
//
// It moves nobody. Each browser moves its own rider and reports the result, and
// this package passes that on or refuses it. docs/playtest.md has the table of
// who decides what. It has no goroutine and no timer: the room calls it.
package playtest

import (
	"maps"
	"slices"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/roles"
)

// maxRiders bounds the traffic, which grows with the square of their number.
const maxRiders = 32

// Room is all that a playtest needs of the room that it is in.
type Room interface {
	Document() *editor.Document
	StateOf(train *ride.Train) ride.State
	// Stopwatch is in seconds, and never pauses.
	Stopwatch() float64
	// People returns the ids of everyone who is in the layout and not away.
	People() []string
	Send(message protocol.Message, to ...string)
	// Restart plays the ride from its beginning.
	Restart()
	// AddNote stores a note as an edit by a person, and returns its id.
	AddNote(person, text string, position spline.Vec3) (string, error)
}

// Person is the sender of an action.
type Person struct {
	ID   string
	Role roles.Role
}

// Playtest is the state of play in one room. None of it is stored.
type Playtest struct {
	room   Room
	riders map[string]*rider
	crates map[string]*crate
	// turn is counted for all crates together, so that it still rises for one that is deleted and brought back.
	turn int
	crew protocol.Crew
	// cooldowns outlast a rider, or leaving and joining again would end them.
	cooldowns map[string]cooldowns
	limits    limits
}

// New returns a playtest with nobody in it.
func New(room Room) *Playtest {
	return &Playtest{room: room, riders: map[string]*rider{}, crates: map[string]*crate{}, cooldowns: map[string]cooldowns{}}
}

// openActions are those that need no rider, and riderActions the rest.
var (
	openActions = map[string]func(*Playtest, Person, protocol.Action) error{
		"join":   (*Playtest).join,
		"leave":  (*Playtest).leave,
		"gather": (*Playtest).gather,
	}
	riderActions = map[string]func(*Playtest, *rider, protocol.Action) error{
		"move":    (*Playtest).move,
		"respawn": (*Playtest).respawn,
		"ready":   (*Playtest).reportReady,
		"start":   (*Playtest).startEarly,
		"take":    (*Playtest).take,
		"give":    (*Playtest).give,
		"release": (*Playtest).release,
		"settle":  (*Playtest).settle,
		"use":     (*Playtest).use,
	}
)

// Do carries out an action, or tells its sender why not.
func (p *Playtest) Do(person Person, action protocol.Action) {
	if err := p.do(person, action); err != nil {
		p.room.Send(protocol.ActionRefused{Do: action.Do, Error: fault.From(err)}, person.ID)
	}
}

func (p *Playtest) do(person Person, action protocol.Action) error {
	if handler, isOpen := openActions[action.Do]; isOpen {
		return handler(p, person, action)
	}
	handler, exists := riderActions[action.Do]
	switch {
	case !exists:
		return fault.Invalid.At("do", "there is no action %.40q", action.Do)
	case p.riders[person.ID] == nil:
		return fault.NotNow.Errorf("join the playtest first")
	}
	return handler(p, p.riders[person.ID], action)
}

func (p *Playtest) join(person Person, action protocol.Action) error {
	switch {
	case p.riders[person.ID] != nil:
		return fault.NotNow.Errorf("you are in the playtest already")
	case len(p.riders) >= maxRiders:
		return fault.TooLarge.Errorf("a playtest has room for %d riders", maxRiders)
	case len(p.riders) == 0:
		p.limits = limitsOf(p.room.Document())
	}
	if err := p.checkMotion(action.Motion); err != nil {
		return err
	}

	p.placeCrates()
	welcome := protocol.Playtest{Riders: []protocol.Rider{}, Crates: p.crateStates(), Cooldowns: p.cooldownsLeft(person.ID)}
	for _, id := range p.riderIDs() {
		welcome.Riders = append(welcome.Riders, p.riders[id].Rider)
	}
	p.room.Send(welcome, person.ID)

	joined := newRider(person, *action.Motion, p.inWorld(action.Motion.Place), p.room.Stopwatch())
	p.room.Send(joined.Rider, p.riderIDs()...)
	p.riders[person.ID] = joined
	return nil
}

func (p *Playtest) leave(person Person, _ protocol.Action) error {
	p.Leave(person.ID)
	return nil
}

// Leave takes a person out of the playtest and out of the crew, if they are in either.
func (p *Playtest) Leave(person string) {
	if leaving := p.riders[person]; leaving != nil {
		delete(p.riders, person)
		p.dropFrom(leaving)
		p.sendToRiders(protocol.RiderLeft{ID: person})
	}
	if len(p.riders) == 0 {
		clear(p.crates)
	}
	p.StopWaitingFor(person)
}

// Follow updates the playtest after an edit, or after a restart of the ride.
func (p *Playtest) Follow() {
	if len(p.riders) == 0 {
		return
	}
	p.limits = limitsOf(p.room.Document())
	p.placeCrates()
	for _, r := range p.riders {
		r.unsettledUntil = p.room.Stopwatch() + maxRoundTrip
	}
}

// IsRiding says whether a person is in the playtest.
func (p *Playtest) IsRiding(person string) bool {
	return p.riders[person] != nil
}

func (p *Playtest) riderIDs() []string {
	return slices.Sorted(maps.Keys(p.riders))
}

func (p *Playtest) sendToRiders(message protocol.Message) {
	p.room.Send(message, p.riderIDs()...)
}

func required(member string) error {
	return fault.Invalid.At(member, "is required")
}

package playtest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/roles"
)

var gather = protocol.Action{Do: "gather"}

// gathering is a room where Ann has called Bob and Cat, and is ready herself.
func gathering(t *testing.T) *fakeRoom {
	t.Helper()
	s := newFakeRoom(t)
	s.people = []string{"ann", "bob", "cat"}
	s.must("ann", gather)
	s.ready("ann")
	return s
}

func (s *fakeRoom) ready(person string) {
	s.t.Helper()
	s.enter(person, standing(0, 1000, 0))
	s.must(person, protocol.Action{Do: "ready", Call: 1})
}

// lastCrew is the crew as Ann last received it.
func (s *fakeRoom) lastCrew() string {
	s.t.Helper()
	crew := last[protocol.Crew](s, "ann")
	ready := slices.DeleteFunc(slices.Clone(crew.Members), isAwaited)
	return fmt.Sprintf("%d/%d, started %v, %d restarts", len(ready), len(crew.Members), crew.Started, s.restarts)
}

func TestAGroupStartsWhenEachHasReportedAndNotWhenEachHasJoined(t *testing.T) {
	s := gathering(t)
	s.must("ann", takeBox)
	s.ready("bob")
	s.enter("cat", standing(0, 0, 0))
	s.must("bob", protocol.Action{Do: "ready", Call: 1})
	s.must("cat", protocol.Action{Do: "ready", Call: 7})
	expect.Equal(t, "while Cat loads", s.lastCrew(), "2/3, started false, 0 restarts")

	s.must("cat", protocol.Action{Do: "ready", Call: 1})
	expect.Equal(t, "once she has", s.lastCrew(), "3/3, started true, 1 restarts")
	expect.Equal(t, "the crate", last[protocol.Crate](s, "ann").Berth, home)

	s.must("cat", protocol.Action{Do: "ready", Call: 1})
	expect.Equal(t, "restarts after a late report", s.restarts, 1)
}

func TestSomeoneWhoLeavesDoesNotBlockTheStart(t *testing.T) {
	for how, leave := range map[string]func(*fakeRoom){
		"closes the tab": func(s *fakeRoom) { s.Leave("cat") },
		"says not now":   func(s *fakeRoom) { s.must("cat", protocol.Action{Do: "leave"}) },
		"goes silent":    func(s *fakeRoom) { s.StopWaitingFor("cat") },
	} {
		s := gathering(t)
		s.ready("bob")
		leave(s)
		expect.Equal(t, "Cat "+how, s.lastCrew(), "2/2, started true, 1 restarts")
	}
}

func TestSomeoneWhoWasReadyAndLeavesIsNotCounted(t *testing.T) {
	s := gathering(t)
	s.ready("bob")
	s.Leave("bob")
	expect.Equal(t, "the crew", s.lastCrew(), "1/2, started false, 0 restarts")
}

func TestAGroupThatAllLeaveDoesNotRestartTheRide(t *testing.T) {
	s := gathering(t)
	for _, person := range s.people {
		s.Leave(person)
	}
	expect.Equal(t, "the crew", s.lastCrew(), "0/0, started false, 0 restarts")
	s.must("bob", gather)
}

func TestSomeoneWhoComesInMeanwhileJoinsTheCrew(t *testing.T) {
	s := gathering(t)
	s.ready("dan")
	expect.Equal(t, "the crew", s.lastCrew(), "2/4, started false, 0 restarts")
}

func TestThoseWhoAreReadyMayStartWithoutTheRest(t *testing.T) {
	s := gathering(t)
	s.enter("bob", standing(0, 0, 0))
	expect.Equal(t, "by Bob", s.try("bob", protocol.Action{Do: "start"}), "only someone who is ready for a group start can start it")
	s.must("ann", protocol.Action{Do: "start"})
	expect.Equal(t, "by Ann", s.lastCrew(), "1/1, started true, 1 restarts")
}

func TestGatheringSaysWhyNot(t *testing.T) {
	s := gathering(t)
	s.roles["cat"] = roles.View
	expect.Equal(t, "twice", s.try("bob", gather), "a group start is already waiting for its crew")
	expect.Equal(t, "with a view link", s.try("cat", gather), "a group start restarts the ride, so it needs an edit link")
}

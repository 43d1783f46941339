package playtest

import (
	"testing"

	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/roles"
)

var (
	horn   = protocol.Action{Do: "use", Item: protocol.Horn}
	marker = protocol.Action{Do: "use", Item: protocol.Marker}
)

func TestEachItemHasItsOwnCooldownAndBothShareHalfASecond(t *testing.T) {
	s := byTheCrate(t)
	began := s.now
	for _, step := range []struct {
		at      float64
		use     protocol.Action
		refusal string
	}{
		{0, marker, ""},
		{0.4, horn, "the horn is ready in 0.1 s"},
		{0.5, horn, ""},
		{1.4, horn, "the horn is ready in 0.1 s"},
		{1.5, horn, ""},
		{3, marker, "the marker is ready in 2.0 s"},
		{4.75, horn, ""},
		{5.15, marker, "the marker is ready in 0.1 s"},
		{5.25, marker, ""},
	} {
		s.now = began + step.at
		if got := s.try("ann", step.use); got != step.refusal {
			t.Errorf("the %s at %v s: got %q, want %q", step.use.Item, step.at, got, step.refusal)
		}
	}
	expect.Equal(t, "uses that Bob hears", len(received[protocol.ItemUsed](s, "bob")), 5)
}

func TestCooldownsAreEachRidersOwnAndOutlastLeaving(t *testing.T) {
	s := byTheCrate(t)
	s.must("ann", marker)
	expect.Equal(t, "just after", last[protocol.ItemUsed](s, "ann").Cooldowns, protocol.Cooldowns{protocol.Marker: 5, protocol.Horn: 0.5})
	s.must("bob", horn)

	s.Leave("ann")
	s.now += 2
	expect.Equal(t, "on coming back", s.enter("ann", standing(0, 0, 0)).Cooldowns, protocol.Cooldowns{protocol.Marker: 3, protocol.Horn: 0})
}

func TestAMarkerLeavesItsNoteWhereTheRiderIsInTheWorld(t *testing.T) {
	s := newFakeRoom(t)
	s.enter("ann", aboard(100, 50, 0))
	s.train.Head = 6000
	s.must("ann", protocol.Action{Do: "use", Item: protocol.Marker, Text: "Too dark"})
	expect.Equal(t, "notes", s.notes, []string{"ann: Too dark at {5600 50 550}"})
	expect.Equal(t, "its id", last[protocol.ItemUsed](s, "ann").Note, "note1")
}

func TestAUseThatIsRefusedStartsNoCooldown(t *testing.T) {
	s := newFakeRoom(t)
	s.roles["ann"] = roles.View
	s.enter("ann", standing(0, 0, 0))
	expect.Equal(t, "with a view link", s.try("ann", marker), "a note is stored in the layout, so it needs an edit link")
	expect.Equal(t, "no such item", s.try("ann", protocol.Action{Do: "use", Item: "axe"}), `item: needs marker or horn, not "axe"`)
	s.must("ann", horn)
}

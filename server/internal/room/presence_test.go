package room

import (
	"fmt"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
)

func person(name string) ViewerOptions {
	return ViewerOptions{Author: name, Client: name + "'s tab", Name: name}
}

func (s *testHub) activity() protocol.Activity {
	elapse(0)
	activities, _ := s.hub.ActivityFeed.Read()
	return activities[s.id]
}

func TestPeopleSeeEachOtherComeMoveAndGoAndAListenerHearsNoneOfIt(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		listener := s.watch()
		ann, annsStart := s.join(person("Ann"))
		ann.Receive([]byte(`{"type":"presence","selection":[{"kind":"station","id":"west"}]}`))
		ann.Receive([]byte(`{"type":"presence","cursor":[1,2,3]}`))

		bob, bobsStart := s.join(person("Bob"))
		want := *annsStart.You
		want.Cursor, want.Selection = &spline.Vec3{X: 1, Y: 2, Z: 3}, []editor.Key{{Kind: "station", ID: "west"}}
		expect.Equal(t, "who a late joiner finds", bobsStart.Peers, []protocol.Peer{want})
		expect.Equal(t, "who has come", next[protocol.Peer](t, ann), *bobsStart.You)

		ann.Receive([]byte(`{"type":"presence","name":"Anna"}`))
		want.Presence = protocol.Presence{Name: "Anna"}
		expect.Equal(t, "an update", next[protocol.Peer](t, bob), want)
		ann.Receive(addStation(1))
		expect.Equal(t, "the name on a change", next[protocol.Changed](t, bob).AuthorName, "Anna")

		ann.Leave()
		expect.Equal(t, "who has gone", next[protocol.PeerLeft](t, bob).ID, want.ID)
		expect.Equal(t, "all that the listener got", waiting(listener), 1)
	})
}

func TestEachPersonHasAColourOfTheirOwnInEveryTab(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		owners := map[int]string{}
		for i := range protocol.Colors {
			name := fmt.Sprint("Designer ", i*i)
			_, snapshot := s.join(person(name))
			owners[snapshot.You.Color] = name
		}
		expect.Equal(t, "colours", len(owners), protocol.Colors)

		_, snapshot := s.join(ViewerOptions{Author: owners[5], Name: owners[5]})
		expect.Equal(t, "in a second tab", snapshot.You.Color, 5)
		expect.Equal(t, "people in the list", len(s.activity().People), protocol.Colors)
	})
}

func TestABadPresenceIsRefusedAndReachesNobody(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		ann, _ := s.join(person("Ann"))
		bob, _ := s.join(person("Bob"))
		for members, want := range map[string]string{
			`"camera":{"yaw":"left"}`:                          "camera.yaw: cannot be this string",
			`"name":"` + strings.Repeat("駅", 41) + `"`:         "name: needs UTF-8 text of 1 to 40 characters",
			`"following":"` + strings.Repeat("x", 1<<16) + `"`: "a presence may have at most 64 KiB",
		} {
			bob.Receive([]byte(`{"type":"presence",` + members + `}`))
			expect.Equal(t, "refusal", next[protocol.Refusal](t, bob).Error.Message, want)
		}
		expect.Equal(t, "presences after the arrival", len(all[protocol.Peer](t, ann)), 1)
	})
}

func TestARideRunsUntilItIsPausedOrWaitsForTheLever(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		s.watch()
		for _, step := range []struct {
			seconds float64
			command string
			running bool
		}{
			{1, "", true},
			{11, "", true}, // at a timed stop
			{0, `{"type":"pause"}`, false},
			{0, `{"type":"play"}`, true},
			{13.1, "", false},
			{0, `{"type":"pullLever","train":"red"}`, true},
		} {
			elapse(step.seconds)
			if step.command != "" {
				s.run(step.command)
			}
			expect.Equal(t, fmt.Sprint(step), s.activity().Running, step.running)
		}

		s.hub.Evict(s.id, ErrStopping)
		expect.Equal(t, "once it is closed", s.activity(), protocol.Activity{})
	})
}

package room

import (
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
)

func act(viewer *Viewer, verb, members string) {
	viewer.Receive([]byte(`{"type":"playtest","do":"` + verb + `"` + members + `}`))
}

// inWagon is the motion of someone who stands some way ahead of the lever.
func inWagon(ahead string) string {
	return `,"motion":{"base":{"train":"red"},"position":[` + ahead + `,0,0],"rotation":[0,0,0,1],"gait":"walking"}`
}

func (s *testHub) boardAnn(ahead string) *Viewer {
	s.t.Helper()
	viewer, _ := s.join(person("Ann"))
	act(viewer, "join", inWagon(ahead))
	next[protocol.Playtest](s.t, viewer)
	return viewer
}

func TestARiderPullsTheLeverOnlyFromWithinReach(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		s.watch()
		elapse(30) // The train now waits for the lever.
		ann := s.boardAnn("400")
		pull := []byte(`{"type":"pullLever","train":"red"}`)

		ann.Receive(pull)
		expect.Equal(t, "from the end of the wagon", all[protocol.Refusal](t, ann)[0].Error.Message,
			`the lever is out of reach: it is in the middle of each wagon of "Red"`)

		act(ann, "move", inWagon("100"))
		ann.Receive(pull)
		expect.Equal(t, "from beside it", next[protocol.LegPlanned](t, ann).Leg.To, "middle")
	})
}

func TestThoseWhoEditSeeWhoPlaysAndNoneOfTheirMoves(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		bob, _ := s.join(person("Bob"))
		ann := s.boardAnn("0")
		expect.Equal(t, "playing", all[protocol.Peer](t, bob)[1].Playing, true)

		act(ann, "move", inWagon("50"))
		expect.Equal(t, "messages after a move", waiting(bob), 0)
		act(ann, "leave", "")
		expect.Equal(t, "playing, after leaving", next[protocol.Peer](t, bob).Playing, false)
	})
}

func TestAMarkersNoteIsAnEditThatIsStoredAndUndone(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		ann := s.boardAnn("100")
		elapse(2)
		act(ann, "use", `,"item":"marker","text":"<b>Too \"dark\"</b>"`)
		id := all[protocol.ItemUsed](t, ann)[0].Note

		stored, _, err := s.store.Load(t.Context(), s.id)
		expect.NoError(t, err)
		note := stored.Notes[0]
		expect.Equal(t, "the note", []string{note.ID, note.Name, note.By}, []string{id, `<b>Too "dark"</b>`, "Ann"})
		expect.Near(t, "its spot", note.Position, spline.Vec3{X: 2600, Z: 550})

		ann.Receive([]byte(`{"type":"undo"}`))
		expect.Equal(t, "notes after undo", len(s.snapshot().Layout.Notes), 0)
	})
}

func TestAGroupStartWaitsForNobodyWhoHasGoneAndThenRestartsTheRide(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		ann := s.boardAnn("0")
		bob, _ := s.join(person("Bob"))
		cat, _ := s.join(person("Cat"))
		s.watch()
		elapse(7)
		s.run(`{"type":"pause"}`)

		act(ann, "gather", "")
		act(ann, "ready", `,"call":1`)
		expect.Equal(t, "who is called", len(all[protocol.Crew](t, bob)[0].Members), 3)
		bob.Leave()
		cat.SetAway(true)

		crews := all[protocol.Crew](t, ann)
		expect.Equal(t, "started", crews[len(crews)-1].Started, true)
		clock := s.snapshot().Clock
		expect.Equal(t, "playing", clock.Playing, true)
		expect.Equal(t, "the ride time", clock.Time, 0)
	})
}

func TestRidersHearOfACrateThatIsPlacedWhileTheyPlay(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		ann := s.boardAnn("0")
		s.run(`{"type":"edit","ops":[{"op":"create","kind":"crate","id":"box","fields":{"name":"Box","position":[1,2,0],"size":60}}]}`)
		expect.Equal(t, "its middle", all[protocol.Crate](t, ann)[0].Position, spline.Vec3{X: 1, Y: 2, Z: 30})

		s.run(editortest.Delete("crate", "box"))
		act(ann, "take", `,"crate":"box"`)
		expect.Equal(t, "once deleted", all[protocol.ActionRefused](t, ann)[0].Error.Message, `crate: there is no crate "box"`)
	})
}

func TestAMalformedActionIsRefusedWithItsCause(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		ann := s.boardAnn("0")
		for members, want := range map[string]string{
			`,"motion":{"gait":7}`:                         "motion.gait: cannot be this number",
			`,"text":"` + strings.Repeat("x", 1<<12) + `"`: "a playtest action may have at most 4 KiB",
		} {
			act(ann, "move", members)
			expect.Equal(t, "refusal", all[protocol.Refusal](t, ann)[0].Error.Message, want)
		}

		listener := s.watch()
		act(listener, "join", inWagon("0"))
		expect.Equal(t, "with no name", next[protocol.Refusal](t, listener).Error.Message,
			"a playtest action needs a socket that was opened with a name")
	})
}

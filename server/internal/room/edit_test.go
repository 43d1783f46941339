package room

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
)

const (
	undo = `{"type":"undo"}`
	redo = `{"type":"redo"}`
)

var annsTab = ViewerOptions{Author: "ann", Client: "tab"}

func addStation(seq int) []byte {
	return fmt.Appendf(nil, `{"type":"addStation","seq":%d,"track":"main","position":[5000,0,0]}`, seq)
}

func drag(author, point string, y int) string {
	const command = `{"type":"movePoint","author":%q,"gesture":"drag","track":"main","point":%q,"position":[0,%d,0]}`
	return fmt.Sprintf(command, author, point, y)
}

func takeTwoSeconds() error {
	time.Sleep(2 * time.Second)
	return nil
}

func diskFull() error {
	return fault.NotSaved.Errorf("the disk is full")
}

func TestAChangeReachesEveryViewerAndOnlyItsSenderIsAnswered(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		sender, _ := s.join(annsTab)
		other := s.watch()
		sender.Receive(addStation(7))

		for _, viewer := range []*Viewer{sender, other} {
			change := next[protocol.Changed](t, viewer)
			expect.Near(t, "revision", change.Revision, 1)
			expect.Near(t, "origin", change.Origin, editor.Origin{Author: "ann", Client: "tab", Seq: 7})
			expect.Near(t, "steps", change.Steps, editor.Steps{Undo: "Add station"})
		}
		expect.Near(t, "the answer's seq", next[protocol.Ack](t, sender).Seq, 7)
		expect.Near(t, "further messages to the other", waiting(other), 0)
	})
}

func TestNobodyHearsOfAChangeUntilItIsWrittenButPingsAreAnswered(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		sender, other := s.watch(), s.watch()
		s.store.beforeCommit = takeTwoSeconds
		go sender.Receive(addStation(1))

		elapse(1)
		other.Receive([]byte(`{"type":"ping","sent":42.5}`))
		expect.Near(t, "pong", next[protocol.Pong](t, other), protocol.Pong{Sent: 42.5, At: 1})
		expect.Near(t, "messages during the write", waiting(sender)+waiting(other), 0)

		elapse(1)
		expect.Near(t, "revision after it", next[protocol.Changed](t, other).Revision, 1)
	})
}

func TestACommandThatChangesNothingMakesNoRevision(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer := s.watch()
		reply := s.run(`{"type":"spawnStationsAtAllPoints","track":"main"}`)

		expect.Near(t, "reply", reply, protocol.Reply{Created: []editor.Key{}, Message: "Spawned 0 stations, skipped 3"})
		expect.Near(t, "messages", waiting(viewer), 0)
	})
}

func TestAResentSeqDoesNothingTwiceEvenAfterARestart(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer, _ := s.join(annsTab)
		viewer.Receive(addStation(1))
		viewer.Receive(addStation(1))
		expect.Near(t, "answers", len(all[protocol.Ack](t, viewer)), 2)

		s.reopen()
		viewer, snapshot := s.join(annsTab)
		expect.Near(t, "the snapshot's seq", snapshot.Seq, 1)
		viewer.Receive(addStation(1))
		expect.Near(t, "revision", next[protocol.Ack](t, viewer).Revision, 1)
		expect.Near(t, "stations", len(s.snapshot().Layout.Stations), 4)
	})
}

func TestEachClientHasItsOwnSeq(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		for _, client := range []string{"one", "two", "", ""} {
			viewer, _ := s.join(ViewerOptions{Client: client})
			viewer.Receive(addStation(1))
		}
		expect.Near(t, "revision", s.snapshot().Revision, 4)
	})
}

func TestCommandsFromManySendersGetOneOrder(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		const senders = 20
		viewer := s.watch()
		var sending sync.WaitGroup
		for range senders {
			sender := s.watch()
			sending.Go(func() { sender.Receive(addStation(1)) })
		}
		sending.Wait()

		for revision := range int64(senders) {
			expect.Near(t, "revision", next[protocol.Changed](t, viewer).Revision, revision+1)
		}
	})
}

func TestAChangeThatIsNotSavedDidNotHappen(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer, before := s.join(ViewerOptions{})
		s.store.beforeCommit = diskFull

		_, err := s.try(editortest.Delete("train", "red"))
		expect.Near(t, "error", codeOf(err), fault.NotSaved)
		expect.Near(t, "messages", waiting(viewer), 0)

		after := s.snapshot()
		expect.Near(t, "layout", after.Layout, before.Layout)
		expect.Near(t, "steps", after.Steps, editor.Steps{})
	})
}

func TestNoCommandOvertakesOneThatWasNotSaved(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer, _ := s.join(annsTab)
		s.store.beforeCommit = diskFull
		viewer.Receive(addStation(1))
		s.store.beforeCommit = nil
		viewer.Receive(addStation(2))

		_, reason := take(viewer)
		expect.Near(t, "why it was closed", codeOf(reason), fault.NotSaved)
		_, snapshot := s.join(annsTab)
		expect.Near(t, "revision and seq", []int64{snapshot.Revision, snapshot.Seq}, []int64{0, 0})
	})
}

func TestUndoAndRedoSurviveARestart(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		original := s.snapshot().Layout
		s.run(editortest.Set("station", "west", `{"name":"<Docks> & 駅","offset":1e-7,"legSpeed":500}`))
		s.run(`{"type":"deletePoint","track":"main","point":"p1"}`)
		s.run(editortest.Delete("track", "main"))
		edited := s.snapshot().Layout

		for range 3 {
			s.reopen()
			s.run(undo)
		}
		expect.Near(t, "the layout when all is undone", s.snapshot().Layout, original)

		for range 3 {
			s.reopen()
			s.run(redo)
		}
		expect.Near(t, "the layout when all is redone", s.snapshot().Layout, edited)
	})
}

func TestADragIsOneRowOfTheLog(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		for y := range 5 {
			s.run(drag("ann", "p0", y))
		}

		log, err := s.store.Log(t.Context(), s.id)
		expect.NoError(t, err)
		expect.Near(t, "rows", len(log.Changes), 1)
		expect.Near(t, "its revision", log.Changes[0].Revision, 5)
	})
}

func TestTwoDragsAtOnceAreEachOneStepAfterARestart(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		original := s.snapshot().Layout
		for y := range 3 {
			s.run(drag("ann", "p0", y))
			s.run(drag("bob", "p2", 9000+y))
		}
		s.reopen()

		s.run(`{"type":"undo","author":"ann"}`)
		s.run(`{"type":"undo","author":"bob"}`)
		expect.Near(t, "layout", s.snapshot().Layout, original)
	})
}

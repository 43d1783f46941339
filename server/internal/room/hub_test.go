package room

import (
	"context"
	"errors"
	"strconv"
	"testing"

	"go.uber.org/goleak"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
)

func (s *testHub) openRooms() int {
	s.hub.mutex.Lock()
	defer s.hub.mutex.Unlock()
	return len(s.hub.rooms)
}

func TestARoomClosesAMinuteAfterItsLastCommand(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		s.run(pause)
		elapse(59)
		s.run(pause)

		elapse(59)
		expect.Near(t, "rooms after 59 s", s.openRooms(), 1)
		elapse(1)
		expect.Near(t, "rooms after 60 s", s.openRooms(), 0)
		expect.Near(t, "the next room plays", s.snapshot().Clock.Playing, true)
	})
}

func TestAViewerKeepsItsRoomOpen(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer := s.watch()
		s.run(play)
		elapse(3600)
		viewer.Leave()

		elapse(59)
		expect.Near(t, "rooms 59 s after it left", s.openRooms(), 1)
		elapse(1)
		expect.Near(t, "rooms 60 s after it left", s.openRooms(), 0)
	})
}

func TestAMissingLayoutLeavesNoRoom(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		_, err := s.hub.Join("nowhere", ViewerOptions{})

		expect.Near(t, "error", codeOf(err), fault.Missing)
		expect.Near(t, "rooms", s.openRooms(), 0)
	})
}

func TestASlowViewerIsClosedAndHoldsNobodyUp(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		slow, quick := s.watch(), s.watch()
		for range queueLength + 10 {
			s.run(startOver)
			next[protocol.ClockSet](t, quick)
		}

		expect.Near(t, "messages before its end", len(all[protocol.ClockSet](t, slow)), queueLength)
		if _, reason := take(slow); !errors.Is(reason, errBehind) {
			t.Errorf("it ended with %v, want %v", reason, errBehind)
		}
	})
}

func TestAPanicClosesTheRoomAndTheNextOneWorks(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer := s.watch()
		s.store.beforeCommit = func() error { panic("a fault of the program") }

		_, err := s.try(editortest.Delete("train", "red"))
		_, reason := take(viewer)
		expect.Near(t, "the command's error", codeOf(err), fault.Internal)
		expect.Near(t, "why the viewer was closed", codeOf(reason), fault.Internal)

		s.store.beforeCommit = nil
		expect.Near(t, "revision", s.run(editortest.Delete("train", "red")).Revision, 1)
	})
}

func TestStoppingFinishesAWriteAndRefusesWhatFollows(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer := s.watch()
		s.store.beforeCommit = takeTwoSeconds
		go viewer.Receive(addStation(1))
		elapse(1)
		s.hub.Stop()

		expect.Near(t, "answers", len(all[protocol.Ack](t, viewer)), 1)
		_, reason := take(viewer)
		_, err := s.try(play)
		if !errors.Is(reason, ErrStopping) || !errors.Is(err, ErrStopping) {
			t.Errorf("the viewer got %v and a later command %v, want %v", reason, err, ErrStopping)
		}
	})
}

func TestARoomWaitsForTheLastWriteOfTheOneBefore(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer := s.watch()
		s.store.beforeCommit = takeTwoSeconds
		go viewer.Receive(addStation(1))
		elapse(1)

		// The layout is deleted and restored while that change is on its way to the disk.
		s.hub.Evict(s.id, fault.Missing.Errorf("this layout was deleted"))
		expect.Near(t, "the new room's revision", s.snapshot().Revision, 1)
	})
}

func TestAViewerMayFallBehindByFewLargeMessages(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		slow, message := s.watch(), make([]byte, queueSize/4)
		for range 10 {
			slow.enqueue(message)
		}

		expect.Equal(t, "messages that are held for it", waiting(slow), 4)
		expect.Equal(t, "why it was closed", context.Cause(slow.life), errBehind)
	})
}

func TestAPanicLeavesOtherRoomsAsTheyWere(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		doomed, neighbour := *s, s.watch()
		var err error
		doomed.id, err = s.store.Create(t.Context(), editortest.Document(t).Layout)
		expect.NoError(t, err)

		s.store.beforeCommit = func() error { panic("a fault of the program") }
		_, err = doomed.try(editortest.Rename("Doomed"))
		expect.Equal(t, "the command's error", codeOf(err), fault.Internal)

		s.store.beforeCommit = nil
		s.run(editortest.Rename("Spared"))
		expect.Equal(t, "the revision that the neighbour hears of", next[protocol.Changed](t, neighbour).Revision, 1)
	})
}

func TestNoGoroutineOutlivesItsRoom(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		before := goleak.IgnoreCurrent()
		viewer, _ := s.join(ViewerOptions{Name: "Ann", FrameRate: 30, Findings: true})
		s.run(editortest.Rename("Busy"))
		viewer.Leave()

		elapse(idleTimeout.Seconds())
		expect.NoError(t, goleak.Find(before))
	})
}

func TestAFullRoomTakesListenersButNoMorePeople(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		for i := range maxPeople {
			s.join(ViewerOptions{Name: "Ann", Client: strconv.Itoa(i)})
		}

		_, err := s.hub.Join(s.id, ViewerOptions{Name: "Late"})
		expect.Equal(t, "error", codeOf(err), fault.TooMany)
		_, back := s.join(ViewerOptions{Name: "Ann", Client: "7"})
		expect.Equal(t, "whom someone who connects again sees", len(back.Peers), maxPeople-1)
		s.watch()
	})
}

package room

import (
	"testing"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
)

const (
	play      = `{"type":"play"}`
	pause     = `{"type":"pause"}`
	startOver = `{"type":"restart"}`
	lever     = `{"type":"pullLever","train":"red"}`
	refresh   = `{"type":"refreshWagons","train":"red"}`
)

// trip is what matters here of a leg.
type trip struct {
	From           float64
	To             string
	Depart, Arrive float64
}

func tripOf(leg ride.Leg) trip {
	return trip{From: leg.From, To: leg.To, Depart: leg.Depart, Arrive: leg.Arrive}
}

func (s *testHub) timerIsSet() (set bool) {
	s.t.Helper()
	room := s.hub.rooms[s.id].room
	expect.NoError(s.t, room.do(func() { _, set = room.advance() }))
	return set
}

func TestTheRideStartsWhenTheRoomOpens(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		elapse(100)
		snapshot := s.snapshot()

		expect.Near(t, "playing", snapshot.Clock.Playing, true)
		expect.Near(t, "time", snapshot.Clock.Time, 0)
		expect.Near(t, "leg", tripOf(snapshot.Journeys["red"].Legs[0]), trip{1000, "middle", 0, 10})
	})
}

func TestALegIsSentOnceHalfASecondAhead(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer := s.watch()
		elapse(14.499)
		expect.Near(t, "messages before then", waiting(viewer), 0)

		elapse(0.002)
		expect.Near(t, "leg", tripOf(next[protocol.LegPlanned](t, viewer).Leg), trip{11000, "east", 15, 25})

		elapse(100)
		expect.Near(t, "messages after it", waiting(viewer), 0)
	})
}

func TestTheLeverIsRefusedWhileMovingAndThenSendsALeg(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer := s.watch()
		elapse(24)
		next[protocol.LegPlanned](t, viewer)
		_, err := s.try(lever)
		expect.Near(t, "the lever while moving", codeOf(err), fault.NotNow)

		elapse(16)
		reply := s.run(lever)
		expect.Near(t, "message", reply.Message, "Red leaves for Middle")
		expect.Near(t, "revision", reply.Revision, 0)
		expect.Near(t, "leg", tripOf(next[protocol.LegPlanned](t, viewer).Leg), trip{20000, "middle", 40, 49})
	})
}

func TestPauseHoldsTheClockAndPlayGoesOnFromThere(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer, snapshot := s.join(ViewerOptions{})
		epoch := snapshot.Clock.Epoch
		elapse(4)

		s.run(pause)
		s.run(pause)
		expect.Near(t, "paused", next[protocol.ClockSet](t, viewer).Clock, protocol.Clock{Epoch: epoch, Time: 4, At: 4})
		expect.Near(t, "alarm", s.timerIsSet(), false)
		elapse(100)

		s.run(play)
		want := protocol.Clock{Epoch: epoch, Playing: true, Time: 4, At: 104}
		expect.Near(t, "playing", next[protocol.ClockSet](t, viewer).Clock, want)
		elapse(10.4)
		expect.Near(t, "messages before the next leg is due", waiting(viewer), 0)
		elapse(0.2)
		expect.Near(t, "its departure", next[protocol.LegPlanned](t, viewer).Leg.Depart, 15)
	})
}

func TestRestartBeginsANewEpochAtZero(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer, snapshot := s.join(ViewerOptions{})
		elapse(12)
		s.run(startOver)
		s.run(startOver)

		first, second := next[protocol.ClockSet](t, viewer), next[protocol.ClockSet](t, viewer)
		epochs := []int64{snapshot.Clock.Epoch, first.Clock.Epoch, second.Clock.Epoch}
		if epochs[0] >= epochs[1] || epochs[1] >= epochs[2] {
			t.Errorf("the epochs %v do not rise", epochs)
		}
		expect.Near(t, "clock", second.Clock, protocol.Clock{Epoch: second.Clock.Epoch, Playing: true, At: 12})
		expect.Near(t, "leg", tripOf(second.Journeys["red"].Legs[0]), trip{1000, "middle", 0, 10})
	})
}

func TestRestartLeavesAPausedRidePaused(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		s.run(pause)
		s.run(startOver)
		elapse(5)

		clock := s.snapshot().Clock
		expect.Near(t, "clock", clock, protocol.Clock{Epoch: clock.Epoch, At: 5})
	})
}

func TestAnEditDuringALegDoesNotTeleportTheTrain(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer := s.watch()
		elapse(4)
		s.run(editortest.Set("station", "middle", `{"offset":2000}`))

		legs := next[protocol.Changed](t, viewer).Journeys["red"].Legs
		expect.Near(t, "the rest of the leg", tripOf(legs[0]), trip{5000, "middle", 4, 12})
	})
}

func TestATrainRunsOnWhileAChangeIsWritten(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer := s.watch()
		elapse(4)
		s.store.beforeCommit = takeTwoSeconds
		s.run(editortest.Set("station", "middle", `{"offset":2000}`))

		legs := next[protocol.Changed](t, viewer).Journeys["red"].Legs
		expect.Near(t, "the rest of the leg", tripOf(legs[0]), trip{7000, "middle", 6, 12})
	})
}

func TestRefreshWagonsReachesEveryViewer(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewers := []*Viewer{s.watch(), s.watch(), s.watch()}
		elapse(4)
		reply := s.run(refresh)

		want := []ride.Pose{{Position: spline.Vec3{X: 4500, Z: 550}, Forward: spline.Vec3{X: 1}}}
		expect.Near(t, "the reply's wagons", reply.Wagons, want)
		expect.Near(t, "revision", reply.Revision, 0)
		for _, viewer := range viewers {
			refreshed := next[protocol.WagonsRefreshed](t, viewer)
			expect.Near(t, "wagons", refreshed.Wagons, want)
			expect.Near(t, "leg", tripOf(refreshed.Journey.Legs[0]), trip{5000, "middle", 4, 10})
		}
	})
}

func TestAStandingTrainCausesNoWakeUpsOrMessages(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		viewer, _ := s.join(ViewerOptions{FrameRate: 30})
		expect.Near(t, "alarm while it runs", s.timerIsSet(), true)
		elapse(26)
		all[protocol.Frame](t, viewer)

		expect.Near(t, "alarm at the lever stop", s.timerIsSet(), false)
		elapse(24 * 60 * 60)
		expect.Near(t, "messages in a day", waiting(viewer), 0)
	})
}

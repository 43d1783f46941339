package room

import (
	"slices"
	"testing"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/testline"
)

// stream joins for frames, and takes the one that comes on joining.
func (s *studio) stream(rate float64) *Viewer {
	s.t.Helper()
	viewer, _ := s.join(ViewerOptions{FrameRate: rate})
	next[protocol.Frame](s.t, viewer)
	return viewer
}

// states takes a viewer's frames, and returns the train's state in each.
func states(t *testing.T, viewer *Viewer) (states []ride.State) {
	t.Helper()
	for _, frame := range all[protocol.Frame](t, viewer) {
		states = append(states, frame.Trains[0].State)
	}
	return states
}

func TestEachViewerGetsFramesAtItsOwnRate(t *testing.T) {
	inStudio(t, func(t *testing.T, s *studio) {
		viewers := map[int]*Viewer{30: s.stream(30), 7: s.stream(7), 0: s.watch()}
		elapse(4.01)

		for rate, viewer := range viewers {
			frames := all[protocol.Frame](t, viewer)
			expect.Near(t, "frames in four seconds", len(frames), 4*rate)
			for i, frame := range frames {
				expect.Near(t, "time", frame.Time, float64(i+1)/float64(rate))
				expect.Near(t, "head", frame.Trains[0].Head, 1000+1000*frame.Time)
				expect.Near(t, "wagon", frame.Trains[0].Wagons[0].Position.X, 500+1000*frame.Time)
			}
		}
	})
}

func TestFramesEndAtTheMomentOfAStopAndBeginAgainAtDeparture(t *testing.T) {
	inStudio(t, func(t *testing.T, s *studio) {
		s.run(play)
		elapse(9.7)
		viewer := s.stream(1)
		elapse(5.4)

		frames := all[protocol.Frame](t, viewer)
		if len(frames) != 2 {
			t.Fatalf("got the frames %v, want two", frames)
		}
		expect.Near(t, "times", []float64{frames[0].Time, frames[1].Time}, []float64{10, 15})
		expect.Near(t, "stop", frames[0].Trains[0].State, ride.State{Head: 11000, Direction: ride.Forward})
		expect.Near(t, "start", frames[1].Trains[0].State, ride.State{Head: 11000, Speed: 1000, Direction: ride.Forward})
	})
}

func TestFramesGoOnAfterAStopUntilTheWagonsAreUpright(t *testing.T) {
	inStudio(t, func(t *testing.T, s *studio) {
		s.run(testline.Sway)
		elapse(25.1)
		viewer := s.stream(10)
		elapse(4)

		var upright []bool
		for _, frame := range all[protocol.Frame](t, viewer) {
			upright = append(upright, frame.Trains[0].Wagons[0].Roll == 0)
		}
		expect.Near(t, "whether it takes several frames", len(upright) > 3, true)
		expect.Near(t, "the first upright frame", slices.Index(upright, true), len(upright)-1)
		expect.Near(t, "alarm", s.alarmIsSet(), false)
	})
}

func TestAStopWithNoWaitStillGetsItsFrame(t *testing.T) {
	inStudio(t, func(t *testing.T, s *studio) {
		s.run(testline.Set("station", "middle", `{"wait":0}`))
		elapse(9.7)
		viewer := s.stream(1)
		elapse(0.5)

		// The next leg covers that very moment, so the train has speed.
		expect.Near(t, "states", states(t, viewer), []ride.State{{Head: 11000, Speed: 1000, Direction: ride.Forward}})
	})
}

func TestAPausedRideSendsOneFrameForEachNewPose(t *testing.T) {
	inStudio(t, func(t *testing.T, s *studio) {
		viewer := s.stream(1)
		elapse(0.5)
		s.run(pause)
		elapse(10)
		s.run(startOver)
		elapse(10)

		want := []ride.State{
			{Head: 1500, Speed: 1000, Direction: ride.Forward},
			{Head: 1000, Speed: 1000, Direction: ride.Forward},
		}
		expect.Near(t, "states", states(t, viewer), want)
	})
}

func TestAnEditSendsAFrameOnlyIfItAffectsAStandingTrain(t *testing.T) {
	inStudio(t, func(t *testing.T, s *studio) {
		s.run(play)
		elapse(30)
		viewer := s.stream(30)

		s.run(testline.Rename("Renamed"))
		s.run(testline.Set("station", "east", `{"offset":-1000}`))
		expect.Near(t, "states", states(t, viewer), []ride.State{{Head: 20000, Direction: ride.Forward}})

		s.run(testline.Delete("train", "red"))
		want := []protocol.Frame{{Time: 30, Trains: []protocol.TrainFrame{}}}
		expect.Near(t, "frames", all[protocol.Frame](t, viewer), want)
	})
}

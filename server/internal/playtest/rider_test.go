package playtest

import (
	"fmt"
	"testing"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
)

const tooFar = "a rider cannot have come that far"

func TestRidersSeeEachOtherJoinMoveAndLeaveAndNobodyIsToldTheirOwnMove(t *testing.T) {
	s := newFakeRoom(t)
	s.people = []string{"editor"}
	s.enter("ann", standing(0, 1000, 0))
	s.must("ann", moveTo(standing(50, 1000, 0)))

	welcome := s.enter("bob", aboard(100, 0, 0))
	expect.Equal(t, "who a late joiner finds", welcome.Riders, []protocol.Rider{{ID: "ann", Motion: *standing(50, 1000, 0)}})
	s.must("bob", moveTo(aboard(120, 0, 0)))
	expect.Equal(t, "what Ann hears", received[protocol.Rider](s, "ann"), []protocol.Rider{
		{ID: "bob", Motion: *aboard(100, 0, 0)}, {ID: "bob", Motion: *aboard(120, 0, 0)},
	})
	expect.Equal(t, "moves that Bob hears", len(received[protocol.Rider](s, "bob")), 0)

	s.must("bob", protocol.Action{Do: "leave"})
	expect.Equal(t, "who left", last[protocol.RiderLeft](s, "ann").ID, "bob")
	expect.Equal(t, "a move after leaving", s.try("bob", moveTo(aboard(0, 0, 0))), "join the playtest first")
	expect.Equal(t, "messages to someone who only edits", len(s.mail["editor"]), 0)
}

func TestJoiningSaysWhyNot(t *testing.T) {
	s := newFakeRoom(t)
	join := protocol.Action{Do: "join", Motion: standing(0, 0, 0)}
	expect.Equal(t, "with no motion", s.try("ann", protocol.Action{Do: "join"}), "motion: is required")
	expect.Equal(t, "an unknown action", s.try("ann", protocol.Action{Do: "fly"}), `do: there is no action "fly"`)
	for i := range maxRiders {
		s.must(fmt.Sprint("rider", i), join)
	}
	expect.Equal(t, "twice", s.try("rider0", join), "you are in the playtest already")
	expect.Equal(t, "one too many", s.try("ann", join), "a playtest has room for 32 riders")
}

func TestAnImpossibleStateIsCorrectedAndReachesNobody(t *testing.T) {
	here := func(change func(*protocol.Motion)) *protocol.Motion { return with(standing(0, 1000, 0), change) }
	secondWagon := with(aboard(0, 0, 0), func(m *protocol.Motion) { m.Base.Wagon = 1 })

	for want, motion := range map[string]*protocol.Motion{
		tooFar:                                  standing(5000, 1000, 0),
		"motion.position: is outside the world": standing(0, 1e300, 0),

		"motion.position: is too far from its wagon":        aboard(0, 900, 0),
		`motion.base: there is no wagon 1 in a train "red"`: secondWagon,

		"a rider cannot run that fast":                                   here(func(m *protocol.Motion) { m.Velocity.X = 1000 }),
		"motion.velocity: is faster than anything in this layout can go": here(func(m *protocol.Motion) { m.Velocity.Z = -1e5 }),
		"motion.rotation: needs a unit quaternion":                       here(func(m *protocol.Motion) { m.Rotation[0] = 1 }),

		`motion.gait: there is no gait "flying"`:                  here(func(m *protocol.Motion) { m.Gait = "flying" }),
		"motion.gait: wallRunning is switched off in this layout": here(func(m *protocol.Motion) { m.Gait = protocol.WallRunning }),
		"motion.gait: there is no grind rail here":                here(func(m *protocol.Motion) { m.Gait = protocol.Grinding }),
	} {
		s := newFakeRoom(t, setMovement(`{"wallRun":false}`))
		s.enter("ann", standing(0, 1000, 0))
		s.enter("bob", standing(0, 1200, 0))

		expect.Equal(t, "refusal", s.try("ann", moveTo(motion)), want)
		expect.Equal(t, want+": where she is put", last[protocol.ActionRefused](s, "ann").Motion.Place, standing(0, 1000, 0).Place)
		expect.Equal(t, want+": moves that Bob hears", len(received[protocol.Rider](s, "bob")), 0)
	}
}

func TestMovesThatWereOnTheirWayAtACorrectionAreDroppedInSilence(t *testing.T) {
	s := newFakeRoom(t)
	s.enter("ann", standing(0, 1000, 0))
	s.enter("bob", standing(0, 1200, 0))
	s.try("ann", moveTo(standing(9000, 1000, 0)))
	s.try("ann", moveTo(standing(9010, 1000, 0)))
	expect.Equal(t, "corrections", len(received[protocol.ActionRefused](s, "ann")), 1)

	s.must("ann", protocol.Action{Do: "move", Motion: standing(10, 1000, 0), Corrections: 1})
	expect.Equal(t, "what Bob hears", received[protocol.Rider](s, "bob"), []protocol.Rider{{ID: "ann", Motion: *standing(10, 1000, 0)}})
}

// run reports a straight run 20 times a second, in bursts, and returns the seconds until it is refused.
func run(s *fakeRoom, speed float64, burst int) float64 {
	s.enter("ann", standing(0, 1000, 0))
	const seconds, rate = 60, 20
	for i := 1; i <= seconds*rate; i++ {
		if (i-1)%burst == 0 {
			s.now += float64(burst) / rate
		}
		if s.try("ann", moveTo(standing(speed*float64(i)/rate, 1000, 0))) != "" {
			return float64(i) / rate
		}
	}
	return seconds
}

func TestARiderIsHeldToTheLayoutsSpeedAndForgivenAStall(t *testing.T) {
	expect.Equal(t, "a run", run(newFakeRoom(t), 750, 1), 60)
	expect.Equal(t, "a run whose reports come in bursts of 10 s", run(newFakeRoom(t), 750, 200), 60)
	expect.Equal(t, "a layout with faster legs", run(newFakeRoom(t, setMovement(`{"runSpeed":1875}`)), 1875, 1), 60)

	// Each second costs two, of the two that a rider joins with.
	expect.Equal(t, "twice the limit lasts about 2 s", int(run(newFakeRoom(t), 1875, 1)+0.5), 2)
}

func TestATrainCarriesARiderAnyDistance(t *testing.T) {
	s := newFakeRoom(t)
	s.enter("ann", aboard(0, 100, 0))
	s.train.Head = 21000
	s.must("ann", moveTo(aboard(10, 100, 0)))
	s.must("ann", moveTo(standing(20510, 200, 550)))
	expect.Equal(t, "stepping out where the train was", s.try("ann", moveTo(standing(510, 200, 550))), tooFar)
}

func TestGrindingNeedsAGrindRailUnderfoot(t *testing.T) {
	s := newFakeRoom(t, editortest.Set("track", "main", `{"grind":"constant"}`))
	grinding := func(m *protocol.Motion) { m.Gait, m.Velocity = protocol.Grinding, spline.Vec3{X: 1400} }
	s.enter("ann", standing(5000, 0, 1100))
	s.must("ann", moveTo(with(standing(5000, 0, 1010), grinding)))
	expect.Equal(t, "beside it", s.try("ann", moveTo(with(standing(5000, 400, 1010), grinding))), "motion.gait: there is no grind rail here")
}

func TestARespawnIsAtAStationOrWhereTheRiderJoined(t *testing.T) {
	s := newFakeRoom(t)
	respawn := func(x, y float64) string {
		return s.try("ann", protocol.Action{Do: "respawn", Motion: standing(x, y, 550)})
	}
	s.enter("ann", standing(0, 50000, 0))
	expect.Equal(t, "at East", respawn(20500, 370), "")
	expect.Equal(t, "where she joined", respawn(0, 50000), "")
	expect.Equal(t, "elsewhere", respawn(9000, 20000), "motion.position: is neither at a station nor where you joined")

	s.enter("bob", standing(0, 50000, 9000))
	expect.Equal(t, "under where he joined", s.try("bob", protocol.Action{Do: "respawn", Motion: standing(0, 50000, 0)}), "")
}

func TestAnEditThatMovesOrRemovesWhatARiderStoodOnGetsThemNoCorrection(t *testing.T) {
	s := newFakeRoom(t)
	s.enter("ann", aboard(0, 0, 0))
	s.edit(editortest.Delete("train", "red"))
	s.must("ann", moveTo(aboard(5, 0, 0)))
	s.must("ann", moveTo(standing(15000, 0, 550)))

	s.now += maxRoundTrip
	expect.Equal(t, "once it has settled", s.try("ann", moveTo(standing(0, 0, 550))), tooFar)
}

func TestTheLeverIsForThoseInReachAndForThoseWhoEdit(t *testing.T) {
	for where, row := range map[string]struct {
		motion  *protocol.Motion
		mayPull bool
	}{
		"beside it":               {aboard(100, 50, 0), true},
		"at the end of the wagon": {aboard(350, 0, 0), false},
		"on the roof":             {aboard(0, 0, 300), false},
		"on the platform":         {standing(500, 180, 550), false},
	} {
		s := newFakeRoom(t)
		s.enter("ann", row.motion)
		train := s.document.Line.Train("red")
		expect.Equal(t, where, s.CheckLever("ann", train) == nil, row.mayPull)
		expect.NoError(t, s.CheckLever("someone who edits", train))
	}
}

package playtest

import (
	"testing"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
)

var (
	takeBox = protocol.Action{Do: "take", Crate: "box"}
	home    = protocol.Berth{Place: standing(100, 1000, 30).Place}
)

// byTheCrate is a room with Ann and Bob on either side of the crate.
func byTheCrate(t *testing.T, commands ...string) *fakeRoom {
	t.Helper()
	s := newFakeRoom(t, commands...)
	s.enter("ann", standing(0, 1000, 0))
	s.enter("bob", standing(200, 1000, 0))
	return s
}

func throw(from *protocol.Motion, speed, at float64) protocol.Action {
	impulse := &protocol.Impulse{Velocity: spline.Vec3{X: speed}, At: at}
	return protocol.Action{Do: "release", Berth: &protocol.Berth{Place: from.Place}, Impulse: impulse}
}

func settle(turn int, at *protocol.Motion) protocol.Action {
	return protocol.Action{Do: "settle", Crate: "box", Turn: turn, Berth: &protocol.Berth{Place: at.Place}}
}

func TestOfTwoWhoReachForACrateTheFirstHoldsIt(t *testing.T) {
	s := byTheCrate(t)
	s.must("ann", takeBox)
	expect.Equal(t, "the second", s.try("bob", takeBox), `someone else holds "Box"`)
	for _, person := range s.people {
		expect.Equal(t, "the holder, as "+person+" hears", last[protocol.Crate](s, person).Holder, "ann")
	}
}

func TestTakingSaysWhyNot(t *testing.T) {
	s := byTheCrate(t, createCrate("tin", `{"name":"Tin","position":[0,1100,0]}`))
	s.enter("cat", standing(600, 1000, 0))
	expect.Equal(t, "from afar", s.try("cat", takeBox), `"Box" is out of reach`)
	expect.Equal(t, "no such crate", s.try("ann", protocol.Action{Do: "take", Crate: "x"}), `crate: there is no crate "x"`)
	s.must("ann", protocol.Action{Do: "take", Crate: "tin"})
	expect.Equal(t, "a second crate", s.try("ann", takeBox), "your hands are full")
}

func TestACrateIsHandedOverToSomeoneNearWithEmptyHands(t *testing.T) {
	s := byTheCrate(t, createCrate("tin", `{"name":"Tin","position":[0,1100,0]}`))
	s.enter("cat", standing(900, 1000, 0))
	giveTo := func(person string) protocol.Action { return protocol.Action{Do: "give", To: person} }

	expect.Equal(t, "with none", s.try("ann", giveTo("bob")), "you hold no crate")
	s.must("ann", takeBox)
	expect.Equal(t, "to someone far off", s.try("ann", giveTo("cat")), "they are out of reach")
	expect.Equal(t, "to nobody", s.try("ann", giveTo("x")), `to: there is no rider "x"`)
	s.must("ann", giveTo("bob"))
	expect.Equal(t, "the holder", last[protocol.Crate](s, "cat").Holder, "bob")

	s.must("ann", protocol.Action{Do: "take", Crate: "tin"})
	expect.Equal(t, "to someone who holds one", s.try("ann", giveTo("bob")), "their hands are full")
}

func TestAnImpulseIsStateThatALateJoinerGetsUntilTheCrateRests(t *testing.T) {
	s := byTheCrate(t)
	s.must("ann", takeBox)
	s.must("ann", throw(standing(80, 1000, 100), 800, s.now-0.1))
	thrown := last[protocol.Crate](s, "bob")
	expect.Equal(t, "the impulse", thrown.Impulse, &protocol.Impulse{Velocity: spline.Vec3{X: 800}, At: s.now - 0.1})

	s.now += 0.3
	expect.Equal(t, "in flight", s.enter("cat", standing(0, 0, 0)).Crates, []protocol.Crate{thrown})
	expect.Equal(t, "catching it", s.try("bob", takeBox), `"Box" has not come to rest`)

	s.must("bob", settle(thrown.Turn, standing(500, 1000, 30)))
	s.must("ann", settle(thrown.Turn, standing(501, 1000, 30)))
	rested := []protocol.Crate{{ID: "box", Turn: thrown.Turn + 1, Berth: protocol.Berth{Place: standing(500, 1000, 30).Place}}}
	expect.Equal(t, "only the first report counts", received[protocol.Crate](s, "cat"), rested)
	expect.Equal(t, "at rest", s.enter("dan", standing(0, 0, 0)).Crates, rested)
}

func TestAThrowIsHeldToARidersReachStrengthAndTime(t *testing.T) {
	s := byTheCrate(t)
	expect.Equal(t, "with none", s.try("ann", throw(standing(80, 1000, 100), 0, s.now)), "you hold no crate")
	s.must("ann", takeBox)
	expect.Equal(t, "from nowhere", s.try("ann", protocol.Action{Do: "release"}), "berth: is required")
	expect.Equal(t, "from afar", s.try("ann", throw(standing(900, 1000, 100), 0, s.now)), "berth: is out of reach")
	expect.Equal(t, "too hard", s.try("ann", throw(standing(80, 1000, 100), 1100, s.now)),
		"impulse.velocity: is faster than a rider can throw")

	s.must("ann", throw(standing(80, 1000, 100), 800, 1e12))
	thrown := last[protocol.Crate](s, "bob")
	expect.Equal(t, "a time that cannot be", thrown.Impulse.At, s.now)
	expect.Equal(t, "a landing that cannot be", s.try("ann", settle(thrown.Turn, standing(1e6, 0, 30))),
		`berth: is further than "Box" could have come`)
}

func TestACrateRidesWithItsWagonAndGoesHomeIfThatIsDeleted(t *testing.T) {
	s := newFakeRoom(t, editortest.Set("crate", "box", `{"position":[500,200,550]}`))
	s.enter("ann", aboard(0, 100, 0))
	s.must("ann", takeBox)
	s.must("ann", throw(aboard(80, 100, 100), 0, s.now))
	s.must("ann", settle(last[protocol.Crate](s, "ann").Turn, aboard(80, 100, 30)))

	s.train.Head, s.train.Speed = 9000, 1000
	s.must("ann", takeBox)
	s.must("ann", throw(aboard(80, 100, 100), 800, s.now))
	expect.Equal(t, "thrown on the move", last[protocol.Crate](s, "ann").Place, aboard(80, 100, 100).Place)

	s.edit(editortest.Delete("train", "red"))
	expect.Equal(t, "with no train", last[protocol.Crate](s, "ann").Place, standing(500, 200, 580).Place)
}

func TestSomeoneWhoLeavesDropsTheirCrateAndTheLastToLeavePutsItBack(t *testing.T) {
	s := byTheCrate(t)
	s.must("ann", takeBox)
	s.Leave("ann")
	dropped := last[protocol.Crate](s, "bob")
	expect.Equal(t, "dropped", dropped, protocol.Crate{
		ID: "box", Turn: dropped.Turn, Berth: protocol.Berth{Place: standing(0, 1000, 88).Place}, Impulse: &protocol.Impulse{At: s.now},
	})

	s.Leave("bob")
	expect.Equal(t, "in the next playtest", s.enter("ann", standing(0, 0, 0)).Crates[0].Berth, home)
}

func TestACrateThatFallsOutOfTheWorldGoesHome(t *testing.T) {
	s := byTheCrate(t)
	s.must("ann", takeBox)
	s.must("ann", throw(standing(80, 1000, 100), 800, s.now))
	s.must("ann", protocol.Action{Do: "settle", Crate: "box", Turn: last[protocol.Crate](s, "bob").Turn})
	expect.Equal(t, "its berth", last[protocol.Crate](s, "bob").Berth, home)
}

func TestOnlyAnEditThatMovesACrateTakesItOutOfARidersHands(t *testing.T) {
	s := byTheCrate(t)
	s.must("ann", takeBox)
	received[protocol.Crate](s, "ann")
	s.edit(editortest.Set("crate", "box", `{"name":"Chest"}`))
	expect.Equal(t, "changes after a new name", len(received[protocol.Crate](s, "ann")), 0)

	s.edit(editortest.Set("crate", "box", `{"position":[300,0,0]}`))
	moved := last[protocol.Crate](s, "ann")
	expect.Equal(t, "after a move", moved, protocol.Crate{ID: "box", Turn: moved.Turn, Berth: protocol.Berth{Place: standing(300, 0, 30).Place}})
}

func TestTheTurnOfACrateThatIsDeletedAndBroughtBackStillRises(t *testing.T) {
	s := byTheCrate(t)
	s.must("ann", takeBox)
	held := last[protocol.Crate](s, "bob")
	s.edit(editortest.Delete("crate", "box"))
	s.edit(createCrate("box", `{"name":"Box","position":[100,1000,0]}`))
	expect.Equal(t, "its turn", last[protocol.Crate](s, "bob").Turn, held.Turn+1)
}

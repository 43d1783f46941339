package ride_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

func centered(l *layout.Layout) {
	for i := range l.Stations {
		l.Stations[i].Align = layout.AlignCenter
	}
}

func TestWhereATrainGoes(t *testing.T) {
	for name, c := range map[string]struct {
		source *layout.Layout
		want   string // its first three legs, as from→station(length)
	}{
		"it reverses with its other end as the head": {
			shuttle(), "10000→B(80000) 89000→A(79000) 11000→B(79000)",
		},
		"centred, it stands in one place in both directions": {
			shuttle(centered), "10500→B(80000) 89500→A(80000) 10500→B(80000)",
		},
		"marks keep it on the rail": {
			shuttle(centered, stations(stationAt("A", 0), stationAt("B", 100_000))),
			"1000→B(99000) 99000→A(99000) 1000→B(99000)",
		},
		"reversed, it starts at the last stop": {
			shuttle(func(l *layout.Layout) { l.Trains[0].Reverse = true }),
			"90000→A(80000) 11000→B(79000) 89000→A(79000)",
		},
		"it starts at its start station": {
			shuttle(func(l *layout.Layout) { l.Trains[0].StartStation = "B" }),
			"89000→A(79000) 11000→B(79000) 89000→A(79000)",
		},
		"one way, it stays at the end": {
			shuttle(func(l *layout.Layout) { l.Trains[0].AtEnd = layout.AtEndStay }), "10000→B(80000)",
		},
		"it goes on round a loop": {
			shuttle(squareLoop), "10000→B(80000) 90000→A(20000) 10000→B(80000)",
		},
		"a mark under a centimetre ahead is a lap further": {
			shuttle(squareLoop, stations(stationAt("A", 10_000), stationAt("B", 10_000.5))),
			"10000→A(100000) 10000→A(100000) 10000→A(100000)",
		},
		"it runs through a pass station": {
			shuttle(squareLoop, func(l *layout.Layout) { l.Stations[0].Stop = layout.StopPass }),
			"90000→B(100000) 90000→B(100000) 90000→B(100000)",
		},
		"a mark that stations share goes to the lowest id": {
			shuttle(stations(stationAt("A", 0), stationAt("D", 99_500), stationAt("C", 99_500), stationAt("B", 800))),
			"1000→C(98500) 98500→B(97700) 800→A(800)",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var legs []string
			for _, leg := range firstLegs(trainOf(c.source), 3).Legs {
				legs = append(legs, fmt.Sprintf("%.0f→%s(%.0f)", leg.From, leg.To, leg.Length))
			}
			expectEqual(t, "legs", strings.Join(legs, " "), c.want)
		})
	}
}

func TestClampedMarkGoesToTheStationNearestToIt(t *testing.T) {
	train := trainOf(shuttle(stations(stationAt("A", 100), stationAt("B", 900))))
	leg, _ := train.NextLeg(ride.Journey{Stand: ride.Stand{Head: 500, Direction: ride.Forward}}, 0)
	expectEqual(t, "stop", leg.To, "B")
}

func TestHolds(t *testing.T) {
	oneWayFromB := func(l *layout.Layout) { l.Trains[0].StartStation, l.Trains[0].AtEnd = "B", layout.AtEndStay }
	for name, c := range map[string]struct {
		change edit
		want   ride.Hold
	}{
		"no wagons":       {func(l *layout.Layout) { l.Trains[0].Wagons = nil }, ride.HoldNoWagons},
		"a short track":   {rail(vec(0, 0), vec(999, 0)), ride.HoldTooLong},
		"one point":       {rail(vec(0, 0)), ride.HoldTooLong},
		"no points":       {rail(), ride.HoldTooLong},
		"an exact fit":    {rail(vec(0, 0), vec(600, 800)), ride.HoldNoStopAhead},
		"no stations":     {stations(), ride.HoldNoStopAhead},
		"only its own":    {stations(stationAt("A", 10_000)), ride.HoldNoStopAhead},
		"one way, at end": {oneWayFromB, ride.HoldEndOfRide},
	} {
		t.Run(name, func(t *testing.T) {
			train := trainOf(shuttle(c.change))
			_, hold := train.NextLeg(train.Start(0), 0)
			expectEqual(t, "hold", hold, c.want)
			expectEqual(t, "unattended legs", len(firstLegs(train, 1).Legs), 0)
		})
	}
}

func TestTrainWithNoStopHasItsLowEndAtZero(t *testing.T) {
	for _, reverse := range []bool{false, true} {
		train := trainOf(shuttle(stations(), func(l *layout.Layout) { l.Trains[0].Reverse = reverse }))
		state := train.StateAt(train.Start(0), 5)
		expectNear(t, "its middle", train.AppendPoses(nil, state.Head, state.Direction)[0].Position.X, 500, 0.01)
	}
}

func TestLegCoversItsDepartureButNotItsArrival(t *testing.T) {
	train := trainOf(shuttle())
	journey := firstLegs(train, 2)
	first, second := journey.Legs[0], journey.Legs[1]

	expectEqual(t, "speed before departure", train.StateAt(journey, -1).Speed, 0)
	expectEqual(t, "speed at departure", train.StateAt(journey, 0).Speed, 1)
	expectEqual(t, "speed at arrival", train.StateAt(journey, first.Arrive).Speed, 0)
	expectEqual(t, "direction while it waits", train.StateAt(journey, second.Depart-1).Direction, ride.Forward)
	expectEqual(t, "direction as it departs", train.StateAt(journey, second.Depart).Direction, ride.Backward)
	expectEqual(t, "legs left at arrival", len(train.Settle(journey, first.Arrive).Legs), 1)
}

func TestJourneyMeansTheSameAfterJSON(t *testing.T) {
	train := trainOf(shuttle(zoneAt(40_000, 5000, 300)))
	journey := firstLegs(train, 2)
	received := throughJSON[ride.Journey](journey)
	for time := 0.0; time < 250; time += 3 {
		expectEqual(t, "state", train.StateAt(received, time), train.StateAt(journey, time))
	}
}

func TestFrameDoesNotAllocate(t *testing.T) {
	train := trainOf(shuttle(zoneAt(40_000, 5000, 300)))
	journey := firstLegs(train, 3)
	poses := make([]ride.Pose, 0, 1)
	allocations := testing.AllocsPerRun(10, func() {
		state := train.StateAt(journey, 150)
		poses = train.AppendPoses(poses[:0], state.Head, state.Direction)
	})
	expectEqual(t, "allocations", allocations, 0)
}

package dispatch

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/testline"
)

// run drives a dispatcher as a room does: only at the times that it asks for.
type run struct {
	*Dispatcher
	t        *testing.T
	document *editor.Document
	now      float64
	poser    Poser
}

// trip is a leg, and when it was planned.
type trip struct {
	To                      string
	Planned, Depart, Arrive float64
}

func start(t *testing.T, commands ...string) *run {
	document := testline.Document(t, commands...)
	return &run{Dispatcher: New(document.Line), t: t, document: document}
}

func (r *run) until(time float64) (trips []trip) {
	for r.now < time {
		r.now = min(r.NextWake(r.now), time)
		for _, planned := range r.Advance(r.now) {
			trips = append(trips, r.trip(planned.Leg))
		}
	}
	return trips
}

func (r *run) trip(leg ride.Leg) trip {
	return trip{To: leg.To, Planned: r.now, Depart: leg.Depart, Arrive: leg.Arrive}
}

func (r *run) edit(command string) protocol.Journeys {
	r.document = testline.Execute(r.t, r.document, command).Document
	return r.Follow(r.document.Line, r.now)
}

func (r *run) pullLever() error {
	_, err := r.PullLever(r.document.Line.Train("red"), r.now)
	return err
}

func (r *run) frame() protocol.TrainFrame {
	frame, _ := r.poser.Frame(r.t.Context(), r.Scene(r.now))
	return frame.Trains[0]
}

func (r *run) state() ride.State {
	return r.frame().State
}

// ahead lists the legs that the train has yet to finish.
func (r *run) ahead() (trips []trip) {
	for _, leg := range r.Journeys()["red"].Legs {
		trips = append(trips, r.trip(leg))
	}
	return trips
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestATrainAtATimedStopLeavesAtTheStart(t *testing.T) {
	expect(t, "legs", start(t).ahead(), []trip{{To: "middle", Arrive: 10}})
}

func TestALegIsPlannedHalfASecondBeforeItsTimedStopEnds(t *testing.T) {
	expect(t, "legs", start(t).until(1000), []trip{{To: "east", Planned: 14.5, Depart: 15, Arrive: 25}})
}

func TestALegAfterNoWaitIsPlannedBeforeTheLastArrives(t *testing.T) {
	r := start(t, testline.Set("station", "middle", `{"wait":0}`))
	expect(t, "legs", r.until(1000), []trip{{To: "east", Planned: 9.5, Depart: 10, Arrive: 20}})
}

func TestTheLeverReleasesAnyStandingTrain(t *testing.T) {
	for name, want := range map[string]trip{
		"at a lever stop":           {To: "middle", Planned: 100, Depart: 100, Arrive: 109},
		"early from a timed stop":   {To: "east", Planned: 11, Depart: 11, Arrive: 21},
		"whose next leg is planned": {To: "east", Planned: 14.8, Depart: 14.8, Arrive: 24.8},
	} {
		r := start(t)
		r.until(want.Planned)
		expect(t, "error", r.pullLever(), nil)
		expect(t, "a train "+name, r.ahead(), []trip{want})
	}
}

func TestTheLeverSaysWhyATrainCannotLeave(t *testing.T) {
	for _, row := range []struct {
		fields string
		at     float64
		want   string
	}{
		{`{}`, 5, `"Red" is already moving`},
		{`{"wagons":[]}`, 5, `"Red" cannot leave: it has no wagons`},
		{`{"wagons":[{"length":30000}]}`, 5, `"Red" cannot leave: it is longer than its track`},
		{`{"atEnd":"stay"}`, 30, `"Red" cannot leave: it is at the end of its one-way ride`},
	} {
		r := start(t, testline.Set("train", "red", row.fields))
		r.until(row.at)
		before := r.ahead()

		expect(t, "error", r.pullLever(), fault.NotNow.Errorf("%s", row.want))
		expect(t, "legs", r.ahead(), before)
	}
}

func TestATrainThatWillNotLeaveByItselfAsksForNoWakeUp(t *testing.T) {
	for _, command := range []string{
		testline.Set("station", "west", `{"stop":"lever"}`),
		testline.Set("train", "red", `{"wagons":[]}`),
		testline.Set("train", "red", `{"startStation":"middle","reverse":true,"wagons":[{"length":30000}]}`),
		testline.Delete("train", "red"),
	} {
		expect(t, "the wake-up after "+command, start(t, command).NextWake(0), Never)
	}
}

func TestAnEditDuringALegKeepsTheTrainsPlaceAndSpeed(t *testing.T) {
	for _, row := range []struct {
		command string
		want    trip
	}{
		{`{"type":"movePoint","track":"main","point":"p2","position":[30000,0,1000]}`, trip{"middle", 4, 4, 10}},
		{`{"type":"insertPoint","track":"main","distance":2000}`, trip{"middle", 4, 4, 10}},
		{`{"type":"deletePoint","track":"main","point":"p1"}`, trip{"middle", 4, 4, 10}},
		{testline.Set("station", "middle", `{"offset":2000}`), trip{"middle", 4, 4, 12}},
		{testline.Set("station", "middle", `{"offset":-8000}`), trip{"east", 4, 4, 20}},
		{testline.Delete("station", "middle"), trip{"east", 4, 4, 20}},
	} {
		r := start(t)
		r.until(4)
		r.edit(row.command)

		expect(t, "state after "+row.command, r.state(), ride.State{Head: 5000, Speed: 1000, Direction: ride.Forward})
		expect(t, "legs after "+row.command, r.ahead(), []trip{row.want})
	}
}

func TestAnEditAtAStopDoesNotStartTheWaitAgain(t *testing.T) {
	r := start(t)
	r.until(13)
	r.edit(testline.Set("station", "middle", `{"offset":1000}`))

	expect(t, "state", r.state(), ride.State{Head: 12000, Direction: ride.Forward})
	expect(t, "legs", r.until(100), []trip{{To: "east", Planned: 14.5, Depart: 15, Arrive: 24}})
}

func TestAnOverdueTrainLeavesWhenAnEditLetsIt(t *testing.T) {
	r := start(t)
	r.until(100)
	r.edit(testline.Set("station", "east", `{"stop":"timed"}`))

	expect(t, "legs", r.ahead(), []trip{{To: "middle", Planned: 100, Depart: 100, Arrive: 109}})
}

func TestAnEditReportsOnlyTheTrainsThatItAffected(t *testing.T) {
	r := start(t)
	trains := func(journeys protocol.Journeys) []string { return slices.Sorted(maps.Keys(journeys)) }
	both := []string{"blue", "red"}
	const addBlue = `{"type":"edit","ops":[{"op":"create","kind":"train","id":"blue",
		"fields":{"name":"Blue","track":"main","config":"steady","wagons":[{}]}}]}`

	expect(t, "a new train", trains(r.edit(addBlue)), []string{"blue"})
	expect(t, "their config", trains(r.edit(testline.Set("config", "steady", `{"maxSpeed":9}`))), both)
	expect(t, "a deleted train", trains(r.edit(testline.Delete("train", "red"))), nil)
	expect(t, "the journeys left", trains(r.Journeys()), []string{"blue"})
}

func TestTinyLegsWithNoWaitAreSpacedOut(t *testing.T) {
	r := start(t,
		testline.Delete("station", "east"),
		testline.Set("station", "west", `{"wait":0,"align":"center","offset":10998}`),
		testline.Set("station", "middle", `{"wait":0,"align":"center"}`),
	)

	expect(t, "legs in ten seconds", len(r.until(10.05)), 100)
}

func (r *run) roll() float64 {
	return r.frame().Wagons[0].Roll
}

func TestTheFirstPoseAskedForRollsAsIfTheWholeRideHadBeenWatched(t *testing.T) {
	for name, row := range map[string]struct{ editAt, lookAt float64 }{
		"just after an edit":             {4, 4.1},
		"while it settles":               {1, 10.2},
		"after an edit while it settles": {10.1, 10.2},
	} {
		watched, unwatched := start(t, testline.Sway), start(t, testline.Sway)
		for watched.now < row.editAt {
			watched.until(min(watched.now+0.05, row.editAt))
			watched.roll()
		}
		unwatched.until(row.editAt)
		for _, r := range []*run{watched, unwatched} {
			r.edit(testline.Set("station", "east", `{"offset":-100}`))
			r.until(row.lookAt)
		}

		expect(t, "whether it rolls "+name, math.Abs(watched.roll()) > 0.01, true)
		expect(t, "the roll "+name, unwatched.roll(), watched.roll())
	}
}

func TestALongDragLeavesAShortTrail(t *testing.T) {
	r := start(t, testline.Sway)
	for i := range 90 {
		r.until(float64(i+1) / 10)
		r.edit(testline.Set("station", "east", fmt.Sprintf(`{"offset":%d}`, -1-i)))
	}
	expect(t, "legs kept from the last 4.1 seconds", len(r.trails["red"].legs), 42)
}

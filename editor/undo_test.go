package editor_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
)

func drag(xs ...int) []string {
	var commands []string
	for _, x := range xs {
		commands = append(commands, during("drag", movePoint("p1", x)))
	}
	return commands
}

func TestEachOfTheseIsUndoneAndRedoneAsOneStep(t *testing.T) {
	cases := map[string]struct {
		commands []string
		label    string
	}{
		"spawning every station":             {[]string{spawnAll}, "Spawn Stations At All Points"},
		"loading wagons":                     {[]string{loadWagons}, "Load Wagons From Config"},
		"deleting a point that is in use":    {[]string{deletePoint("p2")}, "Delete point"},
		"deleting a track and what is on it": {[]string{edit(remove("track t"))}, "Edit"},
		"a drag":                             {drag(10100, 10200, 10300), "Move point"},
		"a drag that passes its start":       {drag(10100, 10000, 9900), "Move point"},
		"a gesture that creates and moves, under its first label": {
			[]string{
				during("draw", `{"label": "Draw", `+edit(create("point t new", `"position": [1, 0, 0]`))[1:]),
				during("draw", movePoint("new", 40000)),
				during("draw", edit(set("point t p0", `"leave": [5, 0, 0]`))),
			},
			"Draw",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			before := d.file()
			d.run(c.commands...)
			after := d.file()

			expect(t, "Undid "+c.label, d.run(undo).Message)
			expect(t, before, d.file())
			expect(t, editor.Steps{Redo: c.label}, d.history.Steps(""))

			expect(t, "Redid "+c.label, d.run(redo).Message)
			expect(t, after, d.file())
			expect(t, editor.Steps{Undo: c.label}, d.history.Steps(""))
		})
	}
}

func TestTwoGesturesAreTwoSteps(t *testing.T) {
	d := newTestEditor(t)
	d.run(during("first", movePoint("p1", 11000)), during("second", movePoint("p1", 12000)), undo)
	expect(t, 11000, d.points()[1].Position.X)
}

func TestACancelledGestureLeavesTheStepsAsTheyWere(t *testing.T) {
	cases := map[string][]string{
		"a drag": drag(10100, 10200, 10000),
		"a new point": {
			during("draw", edit(create("point t new", `"position": [1, 0, 0]`))),
			during("draw", movePoint("new", 40000)),
			during("draw", edit(remove("point t new"))),
		},
		"a field that was unset": {
			during("slide", edit(set("station s", `"legSpeed": 400`))),
			during("slide", edit(set("station s", `"legSpeed": null`))),
		},
	}
	for name, gesture := range cases {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			d.run(loadWagons, spawnAll, undo)
			d.run(gesture...)
			want := editor.Steps{Undo: "Load Wagons From Config", Redo: "Spawn Stations At All Points"}
			expect(t, want, d.history.Steps(""))
		})
	}
}

func TestANewStepEndsRedo(t *testing.T) {
	d := newTestEditor(t)
	d.run(spawnAll, undo)
	d.run(drag(10100, 10200)...)
	d.refuses(redo, fault.NotNow, "there is nothing to redo")
}

func TestUndoGoesBack200Steps(t *testing.T) {
	d := newTestEditor(t)
	for x := 1; x <= 205; x++ {
		d.run(movePoint("p0", x))
	}
	for range 200 {
		d.run(undo)
	}
	expect(t, 5, d.points()[0].Position.X)
	d.refuses(undo, fault.NotNow, "there is nothing to undo")
}

func TestUndoSparesTheWorkOfOthers(t *testing.T) {
	const refusal = "Could not undo Edit: someone else has changed or built on it since"
	newPoint := edit(create("point t new", `"position": [40000, 0, 0]`))
	cases := map[string]struct {
		own, theirs, message string
		// sameAs gives the expected layout, from the start.
		sameAs []string
	}{
		"on another record": {
			movePoint("p1", 11000), movePoint("p3", 33000), "Undid Move point", []string{movePoint("p3", 33000)},
		},
		"on one of its fields": {
			edit(set("station s", `"wait": 1, "offset": 1`)), edit(set("station s", `"wait": 2`)),
			"Undid Edit, except for what someone else has changed since", []string{edit(set("station s", `"wait": 2`))},
		},
		"on a record that it made": {
			newPoint, movePoint("new", 45000), refusal, []string{newPoint, movePoint("new", 45000)},
		},
		"that refers to a record that it made": {
			newPoint, edit(set("station s", `"point": "new"`)),
			refusal, []string{newPoint, edit(set("station s", `"point": "new"`))},
		},
		"that deleted its record": {
			edit(set("zone z", `"speed": 5`)), edit(remove("zone z")), refusal, []string{edit(remove("zone z"))},
		},
		"within a track that it made": {
			edit(create("track u", `"name": "Spur"`)), edit(create("point u q", `"position": [0, 0, 0]`)), refusal,
			[]string{edit(create("track u", `"name": "Spur"`), create("point u q", `"position": [0, 0, 0]`))},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			want := newTestEditor(t)
			want.run(c.sameAs...)

			d := newTestEditor(t)
			expect(t, c.message, d.run(by("ann", c.own), by("bob", c.theirs), by("ann", undo)).Message)
			expect(t, want.file(), d.file())
			expect(t, "", d.history.Steps("ann").Undo)
		})
	}
}

func TestTheStoredLogRestoresUndoAndRedo(t *testing.T) {
	d := newTestEditor(t)
	original := d.file()
	d.run(edit(set("station s", `"name": "<Café> & bar", "legSpeed": 400`)), deletePoint("p2"), spawnAll)
	last := d.file()
	d.run(undo)

	var log []editor.Change
	expect(t, nil, json.Unmarshal([]byte(asJSON(t, d.log)), &log))
	d.history = editor.History{}
	for _, change := range log {
		d.history.Record(change)
	}

	d.run(redo)
	expect(t, last, d.file())
	d.run(undo, undo, undo)
	expect(t, original, d.file())
}

func TestACreationLoggedBeforeAFieldExistedIsStillUndone(t *testing.T) {
	d := newTestEditor(t)
	change := d.run(edit(create("config new", `"name": "Express"`))).Change
	delete(change.Diffs[0].After, "feel")
	delete(change.Diffs[0].After, "sound")
	d.history = editor.History{}
	d.history.Record(change)

	d.run(undo)
	expect(t, 1, len(d.document.Layout.Configs))
}

func named(name, command string) string {
	return by(name, fmt.Sprintf(`{"authorName": %q, %s`, name, command[1:]))
}

func TestUndoGoesByWhoWroteAFieldLast(t *testing.T) {
	wait := func(seconds int) string { return edit(set("station s", fmt.Sprintf(`"wait": %d`, seconds))) }
	const refusal = "Could not undo Edit: Bob has changed or built on it since"
	cases := map[string]struct {
		theirs  []string
		message string
		wait    float64
	}{
		"they wrote the same value again": {[]string{wait(9), wait(8)}, refusal, 8},
		"they undid their own write":      {[]string{wait(9), undo}, "Undid Edit", 1},
		"they redid it":                   {[]string{wait(9), undo, redo}, refusal, 9},
		"they cancelled a drag of it":     {[]string{during("g", wait(9)), during("g", wait(8))}, "Undid Edit", 1},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			d.run(named("Bob", wait(1)), named("Ann", wait(8)))
			for _, command := range c.theirs {
				d.run(named("Bob", command))
			}
			result := d.run(named("Ann", undo))
			expect(t, c.message, result.Message)
			expect(t, c.message == refusal, result.Incomplete)
			expect(t, c.wait, d.document.Layout.Stations[0].Wait)
		})
	}
}

func TestUndoKeepsARecordThatSomeoneHasWrittenToThoughItLooksAsItWasMade(t *testing.T) {
	d := newTestEditor(t)
	d.run(named("Ann", edit(create("point t a", `"position": [1, 0, 0]`), create("point t b", `"position": [2, 0, 0]`))))
	d.run(named("Bob", movePoint("a", 5)), named("Bob", movePoint("a", 1)))

	expect(t, "Undid Edit, except for what Bob has changed since", d.run(named("Ann", undo)).Message)
	expect(t, []string{"p0", "p1", "p2", "p3", "a"}, d.pointIDs())
}

func TestUndoingADragGivesBackWhatSomeoneWroteInTheMiddleOfIt(t *testing.T) {
	d := newTestEditor(t)
	d.run(by("ann", drag(10100)[0]), by("bob", movePoint("p1", 15000)), by("ann", drag(10200)[0]), by("ann", undo))
	expect(t, 15000, d.points()[1].Position.X)
}

func TestUndoLeavesTheRailOfATrackThatSomeoneHasTakenUp(t *testing.T) {
	d := newTestEditor(t)
	d.run(named("Ann", edit(create("track u", `"name": "Spur"`), create("point u q", `"position": [0, 0, 0]`))))
	d.run(named("Bob", edit(set("track u", `"name": "Depot"`))))
	before := d.file()

	expect(t, "Could not undo Edit: Bob has changed or built on it since", d.run(named("Ann", undo)).Message)
	expect(t, before, d.file())
}

func TestAnUndoThatWaitedDoesNotTakeBackWhatAnotherTabDidMeanwhile(t *testing.T) {
	from := func(client, command string) string { return fmt.Sprintf(`{"client": %q, %s`, client, command[1:]) }
	const lateUndo = `{"type": "undo", "since": 0}`
	d := newTestEditor(t)
	d.run(from("first", movePoint("p1", 11000)), from("second", movePoint("p1", 12000)))

	d.refuses(from("first", lateUndo), fault.NotNow, "another tab has made a change since this undo was asked for")
	d.run(from("second", lateUndo))
	expect(t, 11000, d.points()[1].Position.X)
}

func TestUndoTakesBackAllThatItCanOfAStepThatSomeoneHasBuiltOn(t *testing.T) {
	newPoint := func(id string) string { return create("point t "+id, `"position": [40000, 0, 0], "order": 9`) }
	newStation := create("station r", `"name": "New", "track": "t", "point": "a"`)
	rename := set("layout", `"name": "Renamed"`)
	cases := map[string]struct {
		own, theirs []string
		// sameAs gives the expected layout, from the start.
		sameAs []string
	}{
		"they put a station on one of its points": {
			[]string{newPoint("a"), create("point t b", `"position": [1, 0, 0]`), rename}, []string{newStation},
			[]string{newPoint("a"), newStation},
		},
		"their train needs its station, which needs its point": {
			[]string{newPoint("a"), newStation, rename}, []string{set("train a", `"startStation": "r"`)},
			[]string{newPoint("a"), newStation, set("train a", `"startStation": "r"`)},
		},
		"they deleted the point of a zone that it deleted": {
			[]string{remove("zone z"), rename}, []string{remove("point t p2")}, []string{remove("zone z"), remove("point t p2")},
		},
		"they deleted the track of a point that it deleted": {
			[]string{remove("point t p0"), rename}, []string{remove("track t")}, []string{remove("track t")},
		},
		"they deleted the point that it took a station from": {
			[]string{set("station s", `"point": "p1", "wait": 1`)}, []string{remove("zone z"), remove("point t p2")},
			[]string{set("station s", `"point": "p1"`), remove("zone z"), remove("point t p2")},
		},
		"they made a point custom with its tangent": {
			[]string{set("point t p0", `"leave": [1, 0, 0], "roll": 5`)}, []string{set("point t p0", `"type": "custom"`)},
			[]string{set("point t p0", `"leave": [1, 0, 0], "type": "custom"`)},
		},
		"they slid a zone that it had anchored anew": {
			[]string{set("zone z", `"point": "p1", "offset": 1, "speed": 5`)}, []string{set("zone z", `"offset": 2`)},
			[]string{set("zone z", `"point": "p1", "offset": 2`)},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			want := newTestEditor(t)
			want.run(edit(c.sameAs...))

			d := newTestEditor(t)
			result := d.run(named("Ann", edit(c.own...)), named("Bob", edit(c.theirs...)), named("Ann", undo))
			expect(t, want.file(), d.file())
			expect(t, true, result.Incomplete)
			expect(t, editor.Steps{Redo: "Edit"}, d.history.Steps("Ann"))
		})
	}
}

func TestUndoOfARestoreKeepsOnlyThePointThatSomeoneHasBuiltOn(t *testing.T) {
	d := newTestEditor(t)
	past := d.document.Layout
	d.run(deletePoint("p0"), deletePoint("p1"), movePoint("p3", 33000))
	restored, err := d.document.Restore(past, "Restore")
	expect(t, nil, err)
	d.commit(&restored, editor.Command{})
	d.run(named("Bob", edit(create("station r", `"name": "New", "track": "t", "point": "p1"`))))

	expect(t, "Undid Restore, except for what Bob has changed since", d.run(undo).Message)
	expect(t, []string{"p1", "p2", "p3"}, d.pointIDs())
	expect(t, 33000, d.points()[2].Position.X)
}

func TestRestoringThePresentSaysThatNothingHasChanged(t *testing.T) {
	d := newTestEditor(t)
	result, err := d.document.Restore(d.document.Layout, "Restore")
	expect(t, nil, err)
	expect(t, true, result.Change.IsEmpty())
	expect(t, "The layout is already as it was then, so nothing has changed", result.Message)
}

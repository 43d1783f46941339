package editor_test

import (
	"testing"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
)

func TestABadCommandNamesTheFieldAndTheCause(t *testing.T) {
	cases := []struct {
		command string
		code    fault.Code
		message string
	}{
		{``, fault.Invalid, "the command is empty"},
		{`[]`, fault.Invalid, "the command: needs an object, not []"},
		{`{}`, fault.Invalid, "type: needs text"},
		{`{"type": "fly"}`, fault.Invalid, `type: there is no command "fly"`},
		{`{"type": "undo", "seq": 1.5}`, fault.Invalid, "seq: needs a whole number, not 1.5"},
		{undo, fault.NotNow, "there is nothing to undo"},
		{redo, fault.NotNow, "there is nothing to redo"},
		{`{"type": "spawnStationsAtAllPoints"}`, fault.Invalid, "track: needs an id: text of 1 to 128 characters"},
		{`{"type": "spawnStationsAtAllPoints", "track": "x"}`, fault.Missing, `track: there is no track "x"`},
		{spawnAt(4), fault.Invalid, "index: needs a number from 0 to 3, not 4"},
		{spawnAt(-1), fault.Invalid, "index: needs a number from 0 to 3, not -1"},
		{`{"type": "loadWagonsFromConfig", "train": "x"}`, fault.Missing, `train: there is no train "x"`},
		{movePoint("x", 0), fault.Missing, `point: track "t" has no point "x"`},
		{deletePoint("x"), fault.Missing, `point: track "t" has no point "x"`},
		{insertPoint(-1), fault.Invalid, "distance: needs a number from 0 to 30000, not -1"},
		{insertPoint(30001), fault.Invalid, "distance: needs a number from 0 to 30000, not 30001"},
		{`{"type": "addStation", "track": "t", "position": [1, 2]}`, fault.Invalid, "position: needs three numbers"},
		{
			movePoint("p0", 2_000_000_000), fault.Invalid,
			"position: needs numbers from -1000000000 to 1000000000, not [2000000000,0,0]",
		},
	}
	for _, c := range cases {
		t.Run(c.message, func(t *testing.T) {
			newTestEditor(t).refuses(c.command, c.code, c.message)
		})
	}
}

func TestCommandsOnATrackWithNoRail(t *testing.T) {
	d := newTestEditor(t)
	d.run(edit(remove("point t p0"), remove("point t p1"), remove("point t p2")))
	d.refuses(insertPoint(0), fault.NotNow, "track: has fewer than two points, so no rail to insert one on")

	d.run(deletePoint("p3"))
	d.refuses(spawnAt(0), fault.Invalid, `index: track "t" has no points`)
	expect(t, "Spawned 0 stations", d.run(spawnAll).Message)
	expect(t, "Added Station 1", d.run(addStation(500, 500)).Message)
}

func TestACommandCarriesItsOrigin(t *testing.T) {
	text := `{"type": "undo", "author": "ann", "client": "tab", "seq": 7, "gesture": "drag"}`
	command, err := editor.ParseCommand([]byte(text))
	expect(t, nil, err)
	expect(t, editor.Origin{Author: "ann", Client: "tab", Seq: 7, Gesture: "drag"}, command.Origin)
}

func TestABadCommandStillGivesItsSequenceNumber(t *testing.T) {
	command, err := editor.ParseCommand([]byte(`{"type": 5, "seq": 7}`))
	expect(t, "type: needs text, not 5", fault.From(err).Message)
	expect(t, 7, command.Seq)
}

func TestUnknownFieldsOfACommandGetAWarning(t *testing.T) {
	op := `{"op": "set", "kind": "station", "id": "s", "why": 1, "fields": {"wait": 3, "colour": "red"}}`
	d := newTestEditor(t)
	result := d.run(`{"type": "edit", "loud": true, "ops": [` + op + `]}`)
	want := []string{
		"ops[0].why: unknown field, ignored",
		"ops[0].fields.colour: unknown field, ignored",
		"loud: unknown field, ignored",
	}
	expect(t, want, result.Warnings)
	expect(t, 3, d.document.Layout.Stations[0].Wait)
}

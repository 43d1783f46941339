package editor_test

import (
	"fmt"
	"testing"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/internal/schema"
)

func TestAnEditReportsJustWhatItChanged(t *testing.T) {
	cases := map[string]struct{ command, diffs string }{
		"a created record has its defaults": {
			edit(create("point t new", `"position": [1, 2, 3]`)),
			`[{"kind":"point","track":"t","id":"new","after":{"order":5,"position":[1,2,3],"roll":0,"type":"curve"}}]`,
		},
		"a deleted record has all that it had": {
			edit(remove("point t p3")),
			`[{"kind":"point","track":"t","id":"p3",` +
				`"before":{"order":4,"position":[30000,0,0],"roll":0,"type":"curve"}}]`,
		},
		"a field that kept its value is left out": {
			edit(set("station s", `"wait": 3, "stop": "timed"`)),
			`[{"kind":"station","id":"s","before":{"wait":10},"after":{"wait":3}}]`,
		},
		"null resets a field, or unsets it": {
			edit(set("zone z", `"offset": null`), set("train a", `"startStation": null`)),
			`[{"kind":"zone","id":"z","before":{"offset":500},"after":{"offset":0}},` +
				`{"kind":"train","id":"a","before":{"startStation":"s"},"after":{"startStation":null}}]`,
		},
		"the layout has fields of its own": {
			edit(set("layout", `"name": "<Bay> & back"`)),
			`[{"kind":"layout","before":{"name":"Straight"},"after":{"name":"<Bay> & back"}}]`,
		},
		"another spelling of a number is no change": {edit(set("point t p1", `"position": [1e4, -0, 0.0]`)), `[]`},
		"nor are ops that cancel out": {
			edit(set("station s", `"wait": 3`), set("station s", `"wait": 10`)), `[]`,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			expect(t, c.diffs, asJSON(t, newTestEditor(t).run(c.command).Change.Diffs))
		})
	}
}

func TestAnEditMayReferToWhatItCreatesLater(t *testing.T) {
	d := newTestEditor(t)
	result := d.run(edit(
		create("station far", `"name": "Far", "track": "t", "point": "new"`),
		create("point t new", `"position": [40000, 0, 0]`),
	))
	created := []editor.Key{{Kind: "station", ID: "far"}, {Kind: "point", Track: "t", ID: "new"}}
	expect(t, created, result.Change.Created())
	expect(t, []string{"Market at 20000", "Far at 40000"}, d.stops())
}

func TestOneBadOpRefusesTheWholeEdit(t *testing.T) {
	cases := []struct {
		op      string
		code    fault.Code
		message string
	}{
		{`7`, fault.Invalid, "ops[1]: needs an object, not 7"},
		{`{"op": "move"}`, fault.Invalid, `ops[1].op: needs one of create, set, delete, not "move"`},
		{`{"op": "set", "kind": "track", "id": "t"}`, fault.Invalid, "ops[1].fields: needs an object"},
		{remove("point p0"), fault.Invalid, "ops[1].track: needs an id: text of 1 to 128 characters"},
		{remove("layout"), fault.Invalid, "ops[1]: the layout's own fields can only be set"},
		{remove("station x"), fault.Missing, `ops[1]: there is no station "x"`},
		{set("point x p0", `"roll": 1`), fault.Missing, `ops[1]: there is no track "x"`},
		{create("track t", `"name": "Again"`), fault.NotNow, `ops[1]: track "t" exists already`},
		{create("point t new", ``), fault.Invalid, "ops[1].fields.position: is required"},
		{set("station s", `"name": null`), fault.Invalid, "ops[1].fields.name: is required"},
		{set("station s", `"wait": -1`), fault.Invalid, "ops[1].fields.wait: needs a number from 0 to 86400, not -1"},
		{set("station s", `"wait": 1, "wait": 2`), fault.Invalid, "ops[1].fields.wait: is given twice"},
		{set("station s", `"order": "last"`), fault.Invalid, `ops[1].fields.order: needs a number, not "last"`},
		{
			set("train a", `"wagons": [{}, {"gap": true}]`), fault.Invalid,
			"ops[1].fields.wagons[1].gap: needs a number, not true",
		},
		{set("station s", `"point": "x"`), fault.Missing, `station "s".point: track "t" has no point "x"`},
		{set("station s", `"point": null`), fault.Invalid, `station "s".point: a station needs a point or a position`},
		{set("train a", `"config": "x"`), fault.Missing, `train "a".config: there is no config "x"`},
		{set("point t p0", `"type": "custom"`), fault.Invalid, `point "p0".type: a custom point needs arrive or leave`},
		{remove("config c"), fault.NotNow, `the config is in use by the train "Red"`},
	}
	for _, c := range cases {
		t.Run(c.message, func(t *testing.T) {
			newTestEditor(t).refuses(edit(set("point t p1", `"position": [5, 5, 5]`), c.op), c.code, c.message)
		})
	}
}

func TestAnEditCannotPassAListsLimit(t *testing.T) {
	var ops []string
	for i := range schema.Config.Limit - 1 {
		ops = append(ops, create(fmt.Sprintf("config c%d", i), `"name": "Spare", "wagons": []`))
	}
	d := newTestEditor(t)
	d.run(edit(ops...))

	oneMore := create("config extra", `"name": "Extra"`)
	d.refuses(edit(oneMore), fault.TooLarge, "a layout may hold at most 500 configs")
	d.run(edit(oneMore, remove("config c0")))
}

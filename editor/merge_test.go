package editor_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
)

// setFrom sets a field, and says what its sender saw there.
func setFrom(record, field, base, value string) string {
	const op = `{"op": "set", %s, "fields": {%q: %s}, "base": {%q: %s}}`
	return edit(fmt.Sprintf(op, keyOf(record), field, value, field, base))
}

// raceCases has two edits that were made on the same value, and what they make together in either order.
var raceCases = map[string]struct{ record, field, base, ann, bob, both string }{
	"two properties": {
		"station s", "properties", `{"a":1,"b":2}`, `{"a":7,"b":2}`, `{"a":1,"b":null}`, `{"a":7,"b":null}`,
	},
	"a renamed property and a new one": {
		"station s", "properties", `{"a":1,"b":2}`, `{"z":1,"b":2}`, `{"a":1,"b":2,"c":3}`, `{"z":1,"b":2,"c":3}`,
	},
	"the last property removed and another added": {
		"train a", "properties", `{"a":1}`, `null`, `{"a":1,"b":2}`, `{"b":2}`,
	},
	"two wagons": {
		"train a", "wagons", `[{},{}]`, `[{"length":5},{}]`, `[{},{"length":6}]`, `[{"length":5},{"length":6}]`,
	},
	"two fields of a config's wagon": {
		"config c", "wagons", `[{}]`, `[{"length":5}]`, `[{"width":6}]`, `[{"length":5,"width":6}]`,
	},
	"two properties of a wagon": {
		"train a", "wagons", `[{"properties":{"a":1}}]`, `[{"properties":{"a":2}}]`, `[{"properties":{"a":1,"b":3}}]`,
		`[{"properties":{"a":2,"b":3}}]`,
	},
	"a removed wagon and an edit to one just like it": {
		"train a", "wagons", `[{},{},{}]`, `[{"key":"2"},{"key":"3"}]`, `[{},{"length":6},{}]`, `[{"length":6},{}]`,
	},
	"a new wagon and an edit": {
		"train a", "wagons", `[{}]`, `[{},{"key":"new","gap":5}]`, `[{"length":6}]`, `[{"length":6},{"gap":5}]`,
	},
	"a moved wagon and an edit to it": {
		"train a", "wagons", `[{},{},{}]`, `[{"key":"2"},{"key":"1"},{}]`, `[{"length":6},{},{}]`, `[{},{"length":6},{}]`,
	},
	"two moves": {
		"train a", "wagons", `[{"gap":1},{"gap":2},{"gap":3},{"gap":4}]`,
		`[{"key":"2","gap":2},{"key":"1","gap":1},{"gap":3},{"gap":4}]`,
		`[{"gap":1},{"gap":2},{"key":"4","gap":4},{"key":"3","gap":3}]`,
		`[{"gap":2},{"gap":1},{"gap":4},{"gap":3}]`,
	},
	"two members of the ride feel": {
		"config c", "feel", `{}`, `{"swaySize":3}`, `{"seed":4}`, `{"swaySize":3,"seed":4}`,
	},
	"two members of the layout's own": {
		"layout", "unreal", `{}`, `{"trackClass":"A"}`, `{"trainClass":"B"}`, `{"trackClass":"A","trainClass":"B"}`,
	},
	"two keys of a curve": {
		"config c", "accelCurve", `[[0,0],[0.5,0.5],[1,1]]`, `[[0,0],[0.6,0.7],[1,1]]`, `[[0,0],[0.2,0.1],[0.5,0.5],[1,1]]`,
		`[[0,0],[0.2,0.1],[0.6,0.7],[1,1]]`,
	},
	"two axes": {"point t p0", "position", `[0,0,0]`, `[0,5,0]`, `[0,0,6]`, `[0,5,6]`},
}

// fileWith returns the layout in which a field was simply set.
func fileWith(t *testing.T, record, field, value string) string {
	d := newTestEditor(t)
	d.run(edit(set(record, fmt.Sprintf("%q: %s", field, value))))
	return d.file()
}

func TestEditsToDifferentPartsOfAFieldBothSurviveAndAreUndoneApart(t *testing.T) {
	for name, c := range raceCases {
		for order, values := range map[string][2]string{"in order": {c.ann, c.bob}, "swapped": {c.bob, c.ann}} {
			t.Run(name+" "+order, func(t *testing.T) {
				d := newTestEditor(t)
				d.run(edit(set(c.record, fmt.Sprintf("%q: %s", c.field, c.base))))
				d.run(by("first", setFrom(c.record, c.field, c.base, values[0])))
				d.run(by("second", since(1, setFrom(c.record, c.field, c.base, values[1]))))
				both := fileWith(t, c.record, c.field, c.both)
				expect(t, both, d.file())
				expect(t, nil, d.overwritten)

				expect(t, "Undid Edit", d.run(by("first", undo)).Message)
				expect(t, fileWith(t, c.record, c.field, values[1]), d.file())
				expect(t, "Redid Edit", d.run(by("first", redo)).Message)
				expect(t, both, d.file())
			})
		}
	}
}

func TestASetWithNoBaseReplacesTheWholeField(t *testing.T) {
	d := newTestEditor(t)
	d.run(edit(set("station s", `"properties": {"a": 1}`)), edit(set("station s", `"properties": {"b": 2}`)))
	expect(t, `{"b":2}`, d.document.Layout.Stations[0].Properties)
}

func TestAPropertyThatIsLeftAloneKeepsItsDigits(t *testing.T) {
	d := newTestEditor(t)
	d.run(edit(set("station s", `"properties": {"id": 12345678901234567890}`)))
	d.run(setFrom("station s", "properties", `{"id":12345678901234567000}`, `{"id":12345678901234567000,"b":2}`))
	expect(t, `{"id":12345678901234567890,"b":2}`, d.document.Layout.Stations[0].Properties)
}

func TestOfTwoMovesOfOneCurveKeyTheLaterWins(t *testing.T) {
	const base, later = `[[0,0],[0.5,0.5],[1,1]]`, `[[0,0],[0.4,0.1],[1,1]]`
	d := newTestEditor(t)
	d.run(edit(set("config c", `"accelCurve": [[0,0],[0.6,0.7],[1,1]]`)), setFrom("config c", "accelCurve", base, later))
	expect(t, later, asJSON(t, d.document.Layout.Configs[0].AccelCurve))
}

func TestAnEditToAWagonThatIsGoneIsRefused(t *testing.T) {
	d := newTestEditor(t)
	d.refuses(setFrom("train a", "wagons", `[{},{}]`, `[{},{"length":5}]`), fault.Missing, `ops[0]: train "a" has no wagon "2"`)
}

func TestABaseIsCheckedLikeAValue(t *testing.T) {
	d := newTestEditor(t)
	d.refuses(setFrom("point t p0", "position", `[1]`, `[1,2,3]`), fault.Invalid, "ops[0].base.position: needs three numbers")
}

func TestUndoTakesBackThePropertiesThatAreStillItsOwn(t *testing.T) {
	d := newTestEditor(t)
	d.run(named("Ann", edit(set("station s", `"properties": {"a": 1, "b": 1}`))))
	d.run(named("Bob", edit(set("station s", `"properties": {"a": 1, "b": 2}`))))

	expect(t, "Undid Edit, except for what Bob has changed since", d.run(named("Ann", undo)).Message)
	expect(t, `{"b":2}`, d.document.Layout.Stations[0].Properties)
}

func TestAScrubIsUndoneWholeThoughSomeoneEditedAnotherPartInTheMiddleOfIt(t *testing.T) {
	wagon := func(base, value string) string { return setFrom("train a", "wagons", "["+base+"]", "["+value+"]") }
	d := newTestEditor(t)
	d.run(
		by("ann", during("scrub", wagon(`{}`, `{"length":5}`))),
		by("bob", wagon(`{"length":5}`, `{"length":5,"width":9}`)),
		by("ann", during("scrub", wagon(`{"length":5}`, `{"length":6}`))),
		by("ann", undo),
	)
	expect(t, fileWith(t, "train a", "wagons", `[{"width":9}]`), d.file())
}

func TestTheKeysOfWagonsStayOutOfFilesAndComparisons(t *testing.T) {
	d := newTestEditor(t)
	d.run(setFrom("config c", "wagons", `[{"length":900},{"length":700,"gap":40}]`, `[{"key":"2","length":700,"gap":40}]`))
	expect(t, "2", d.document.Layout.Configs[0].Wagons[0].Key)
	expect(t, false, strings.Contains(d.export(), `"key"`))

	d.run(`{"type": "import", "layout": ` + d.file() + `}`)
	expect(t, 1, len(d.document.Layout.Configs))

	d.run(edit(set("train a", `"wagons": [{"length":700,"gap":40}]`)))
	expect(t, []editor.Diff{}, d.run(loadWagons).Change.Diffs)

	_, warnings, err := layout.Decode([]byte(`{"format": "monorail-layout", "configs": [{"wagons": [{"key": "a"}]}]}`))
	expect(t, nil, err)
	expect(t, []string{"configs[0].wagons[0].key: unknown field, ignored"}, warnings)
}

package editor_test

import (
	"testing"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
)

const cancelDrag = `{"type": "cancel", "gesture": "drag"}`

func TestCancelTakesBackWhatArrivedOfAGestureAndNothingElse(t *testing.T) {
	theirs, other := by("bob", movePoint("p1", 15000)), movePoint("p3", 33000)
	cases := map[string]struct {
		commands []string
		// sameAs gives the expected layout and steps, from the start.
		sameAs []string
	}{
		"all of it arrived":                {drag(10100, 10200), nil},
		"none of it arrived":               {[]string{theirs}, []string{theirs}},
		"someone moved it since":           {append(drag(10100), theirs), []string{theirs}},
		"it arrived late, over their move": {append([]string{theirs}, drag(10100)...), []string{theirs}},
		"they moved it in the middle":      {[]string{drag(10100)[0], theirs, drag(10200)[0]}, []string{theirs}},
		"another tab edited meanwhile":     {[]string{drag(10100)[0], other, drag(10200)[0]}, []string{other}},
		"it made a point":                  {[]string{during("drag", edit(create("point t new", `"position": [1, 0, 0]`)))}, nil},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			want, d := newTestEditor(t), newTestEditor(t)
			for _, one := range []*testEditor{want, d} {
				one.run(loadWagons, spawnAll, undo)
			}
			want.run(c.sameAs...)

			d.run(append(c.commands, cancelDrag)...)
			expect(t, want.file(), d.file())
			expect(t, want.history.Steps(""), d.history.Steps(""))
		})
	}
}

func TestACancelledGestureIsNoMomentInTheHistory(t *testing.T) {
	d := newTestEditor(t)
	d.run(drag(10100)[0], by("bob", movePoint("p1", 15000)))
	cancel := editor.Change{Origin: editor.Origin{Gesture: "drag"}, Cancelled: true}
	expect(t, nil, d.history.Step(cancel).Diffs)
}

func TestCancelNeedsAGesture(t *testing.T) {
	d := newTestEditor(t)
	d.run(spawnAll)
	d.refuses(`{"type": "cancel"}`, fault.Invalid, "gesture: is required")
}

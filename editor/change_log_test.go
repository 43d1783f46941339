package editor_test

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/layout"
)

// drawPast has two authors make some changes, and returns the layout at each revision.
func drawPast(t *rapid.T, d *testEditor) []*layout.Layout {
	past := []*layout.Layout{d.document.Layout}
	d.run(movePoint("p0", -1))
	for range rapid.IntRange(1, 16).Draw(t, "commands") {
		if len(past) == len(d.log) {
			past = append(past, d.document.Layout)
		}
		d.attempt(by(pick(t, "ann", "bob"), drawCommand(t, d)))
	}
	return append(past[:len(d.log)], d.document.Layout)
}

func rewound(t *rapid.T, from *layout.Layout, change editor.Change) *layout.Layout {
	records := maps.Collect(editor.Records(from))
	change.Rewind(records)
	before, err := editor.Assemble(records)
	expect(t, nil, err)
	return before
}

func TestRewindingAnyRunOfMergedChangesGivesTheLayoutBeforeIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newTestEditor(t)
		past := drawPast(t, d)
		from := rapid.IntRange(0, len(d.log)-1).Draw(t, "from")
		to := rapid.IntRange(from+1, len(d.log)).Draw(t, "to")

		expect(t, asJSON(t, past[from]), asJSON(t, rewound(t, past[to], editor.Merged(d.log[from:to]))))
	})
}

func TestChangesThatCommuteCanBeRewoundInEitherOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newTestEditor(t)
		past := drawPast(t, d)
		for i := 1; i < len(d.log); i++ {
			if earlier, later := d.log[i-1], d.log[i]; earlier.CommutesWith(&later) {
				between := rewound(t, past[i+1], earlier) // It fails unless that is a valid layout.
				expect(t, string(layout.Encode(past[i-1], nil)), string(layout.Encode(rewound(t, between, later), nil)))
			}
		}
	})
}

func TestRestoringGivesAnyEarlierLayoutAndIsUndoneAsOneStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newTestEditor(t)
		wanted := pick(t, drawPast(t, d)...)
		before := d.file()

		result, err := d.document.Restore(wanted, "Restore")
		expect(t, nil, err)
		expect(t, asJSON(t, wanted), asJSON(t, result.Document.Layout))

		if len(result.Change.Diffs) > 0 {
			result.Change.Revision = int64(len(d.log) + 1)
			d.document = result.Document
			d.history.Record(result.Change)
			expect(t, "Undid Restore", d.run(undo).Message)
		}
		expect(t, before, d.file())
	})
}

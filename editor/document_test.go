package editor_test

import (
	"testing"

	"github.com/monorail/monorail/editor"
)

func TestALayoutStoredWithoutTheNewerFieldsGetsTheirDefaults(t *testing.T) {
	stored := map[editor.Key]editor.Fields{{Kind: "layout"}: {"name": []byte(`"Old"`)}}
	assembled, err := editor.Assemble(stored)
	if err != nil {
		t.Fatal(err)
	}
	if assembled.Name != "Old" || assembled.Unreal.TrackClass != "/Script/Engine.Actor" {
		t.Errorf("it is %+v", assembled)
	}
}

func TestStepsLoggedWithoutTheNewerFieldsCanBeUndoneAndRedone(t *testing.T) {
	d := newTestEditor(t)
	before := d.file()
	d.run(edit(create("track u", `"name": "Spur"`)), edit(remove("track t")))
	after := d.file()

	d.history = editor.History{}
	for _, change := range d.log {
		for _, diff := range change.Diffs {
			for _, name := range []string{"grind", "grindRadius"} {
				delete(diff.Before, name)
				delete(diff.After, name)
			}
		}
		d.history.Record(change)
	}

	d.run(undo, undo)
	expect(t, before, d.file())
	d.run(redo, redo)
	expect(t, after, d.file())
}

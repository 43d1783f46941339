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

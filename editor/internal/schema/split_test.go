package schema_test

import (
	"encoding/json"
	"math"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/monorail/monorail/editor/internal/schema"
)

func FuzzSplittingAgreesWithTheStandardLibrary(f *testing.F) {
	f.Add(`{}`)
	f.Add(`[ ]`)
	f.Add(`[1 , "a,b" ,[[]],{"c":[null]}, true]`)
	f.Add(`{ "" : "" , "a\"]" : "\\" , "\u0062":{"c":"}:"},"d":-1e3 }`)
	f.Add("[\r\n\t\"\u00a0\"\n]")

	f.Fuzz(func(t *testing.T, text string) {
		var raw json.RawMessage
		if !utf8.ValidString(text) || json.Unmarshal([]byte(text), &raw) != nil {
			t.Skip("only valid JSON is ever split")
		}

		var wantEntries []json.RawMessage
		wantErr := json.Unmarshal(raw, &wantEntries)
		entries, err := schema.List(raw, "list", math.MaxInt)
		diff := cmp.Diff(wantEntries, entries, cmpopts.EquateEmpty())
		if diff != "" || (err == nil) != (wantErr == nil) {
			t.Errorf("List: error %v, want %v; (-want +got):\n%s", err, wantErr, diff)
		}

		// Object also refuses null, and a name that appears twice.
		if members, err := schema.Object(raw, "object"); err == nil {
			var want schema.Values
			if err := json.Unmarshal(raw, &want); err != nil || !cmp.Equal(want, members) {
				t.Errorf("Object gave %s, want %s, error %v", members, want, err)
			}
		}
	})
}

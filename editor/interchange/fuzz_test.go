package interchange_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange"
	"github.com/monorail/monorail/editor/layout"
)

// Each target starts from files of one format. A plain test run tries them and some seeded damage to them.

func FuzzLayout(f *testing.F) { fuzz(f, exported(lopsided(), "json")) }
func FuzzZip(f *testing.F) {
	fuzz(f, exported(lopsided(), "zip"), zipOf("layout.json", `{"tracks":[]}`, soundHash, soundFile))
}
func FuzzUnreal(f *testing.F) { fuzz(f, copiedActor, exported(lopsided(), "unreal")) }
func FuzzGodot(f *testing.F) {
	fuzz(f, nestedScene, exported(lopsided(), "godot"), exported(lopsided(), "godot3"))
}
func FuzzUnity(f *testing.F) { fuzz(f, unityScene, exported(lopsided(), "unity")) }
func FuzzCSV(f *testing.F) {
	fuzz(f, cleanTable, "lat;lon;alt\n1,5;2;3\n1,6;2;4", "1 0 0 0 A\n2 9 0 1\n3 9 9 2\n4 0 0 0 A")
}
func FuzzNoLimits(f *testing.F) { fuzz(f, noLimitsExport()[:3000]) }
func FuzzGeoJSON(f *testing.F)  { fuzz(f, branchingMap) }

const damagedCopies = 100

var splinters = []string{"", "0", "-", "1e9", "1e308", "(", ")", "[", "]", "{", "}", `"`, `\`, ",", ";", "\n", "\t", "null", "é", "\xFF"}

func fuzz(f *testing.F, files ...string) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range files {
		f.Add([]byte(file))
		for range damagedCopies {
			from := random.IntN(len(file))
			to := min(from+[]int{0, 1, 8, 200, len(file)}[random.IntN(5)], len(file))
			f.Add([]byte(file[:from] + splinters[random.IntN(len(splinters))] + file[to:]))
		}
	}

	// Any file is refused in one line, or gives a layout that can be saved and opened.
	f.Fuzz(func(t *testing.T, file []byte) {
		result, err := interchange.Import(t.Context(), file, options{AddTrain: true})
		if err != nil {
			if problem := fault.From(err); problem.Code == fault.Internal || strings.ContainsAny(problem.Message, "\n\r") {
				t.Fatalf("the refusal is %q", err)
			}
			return
		}
		if _, _, err := layout.Decode(layout.Encode(result.Layout, nil)); err != nil {
			t.Fatal(err)
		}
	})
}

package layout_test

import (
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/layout"
)

func withProperties(properties string) []byte {
	return []byte(strings.ReplaceAll(`{
		"configs": [{"id": "c", "wagons": [{"properties": $}]}],
		"tracks": [{"id": "t", "points": [{"id": "p", "position": [0, 0, 0]}]}],
		"stations": [{"track": "t", "point": "p", "properties": $}],
		"markers": [{"track": "t", "point": "p", "properties": $}],
		"trains": [{"track": "t", "config": "c", "properties": $}]}`, "$", properties))
}

func TestPropertiesGoOutUntouched(t *testing.T) {
	const written = `{"z":"/Game/<Car> & é","2":[1.50,1e3,null],"guid":18446744073709551615,"a":{}}`
	source, _, err := layout.Decode(withProperties(strings.ReplaceAll(written, ",", ",\n  ")))
	if err != nil {
		t.Fatal(err)
	}
	// The train has a copy of the config's wagon.
	if file := string(layout.Encode(source, nil)); strings.Count(file, written) != 5 {
		t.Errorf("they do not stand five times in\n%s", file)
	}
}

func TestPropertiesThatCouldNotBeKeptAreRefused(t *testing.T) {
	deep := `{"a":` + strings.Repeat("[", 16) + strings.Repeat("]", 16) + "}"
	for properties, want := range map[string]string{
		`[1]`:                     "properties: needs an object, not [1]",
		`{"a": {"b": 1, "b": 2}}`: "properties.b: is given twice",
		`{"a": 1e999}`:            "properties: needs a number that fits in 64 bits, not 1e999",
		deep:                      "properties: may be nested at most 16 deep",
		`{"a": "` + strings.Repeat("x", 16<<10) + `"}`: "properties: may have at most 16 KiB",
	} {
		if _, _, err := layout.Decode(withProperties(properties)); err == nil || err.Error() != "configs[0].wagons[0]."+want {
			t.Errorf("%.30s gives %v, want %s", properties, err, want)
		}
	}
}

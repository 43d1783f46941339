package layout_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
)

// adding puts members first in the record of everyKind that has an id.
func adding(id, members string) string {
	return replacing(`{"id": "`+id+`"`, `{`+members+`, "id": "`+id+`"`)
}

func replacing(old, replacement string) string {
	return strings.Replace(everyKind, old, replacement, 1)
}

func TestABadFileIsRefusedWithThePlaceAndTheCause(t *testing.T) {
	const later = "version: the file is from a later version of Monorail (format 2; this one reads up to 1)"
	const hash = "the SHA-256 of an upload, as 64 lower-case hex digits"
	cases := []struct{ file, message string }{
		{" \n", "the file is empty"},
		{`[1]`, "the file: needs an object, not [1]"},
		{`{"type": "FeatureCollection"}`, `format: needs "monorail-layout"`},
		{`{"format": "gltf", "tracks": []}`, `format: needs "monorail-layout", not "gltf"`},
		{fileWith(`"version": 2, "tracks": "in a new form"`), later},
		{fileWith(`"version": "1"`), `version: needs a whole number from 1, not "1"`},
		{fileWith(`"tracks": {}`), "tracks: needs a list, not {}"},
		{fileWith(`"tracks": [null]`), "tracks[0]: needs an object"},
		{fileWith(`"tracks": [], "tracks": []`), "tracks: is given twice"},
		{fileWith(`"tracks": [{"id": 7}]`), "tracks[0].id: needs an id: text of 1 to 128 characters, not 7"},
		{fileWith(`"tracks": [{"id": "t"}, {"id": "t"}]`), `tracks[1].id: "t" is already the id of tracks[0]`},
		{fileWith(`"name": "` + strings.Repeat("é", 201) + `"`), "name: may have at most 200 characters, not 201"},
		{fileWith(`"blocks": [{}]`), "blocks[0].position: is required"},
		{replacing("[1, 2, 3]", "[1, 2]"), "tracks[0].points[0].position: needs three numbers"},
		{replacing("[1, 2, 3]", "[1, 2, 3, 4]"), "tracks[0].points[0].position: needs three numbers"},
		{replacing("[1, 2, 3]", `[1, "2", 3]`), "tracks[0].points[0].position: needs three numbers"},
		{adding("c", `"feel": 1`), "configs[0].feel: needs an object, not 1"},
		{adding("c", `"feel": {"seed": 1.5}`), "configs[0].feel.seed: needs a whole number, not 1.5"},
		{adding("c", `"feel": {"damping": 0}`), "configs[0].feel.damping: needs a number from 0.2 to 3, not 0"},
		{adding("c", `"sound": {"brake": "a.wav"}`), "configs[0].sound.brake: needs " + hash + `, not "a.wav"`},
		{fileWith(`"backdrops": [{}]`), "backdrops[0].asset: is required"},
		{adding("t", `"closed": 1`), "tracks[0].closed: needs true or false, not 1"},
		{adding("s", `"stop": "Lever"`), `stations[0].stop: needs one of timed, lever, pass, not "Lever"`},
		{adding("s", `"wait": "10"`), `stations[0].wait: needs a number, not "10"`},
		{adding("s", `"wait": 1e999`), "stations[0].wait: needs a number from 0 to 86400, not 1e999"},
		{adding("a", `"color": "red"`), `trains[0].color: needs a colour such as "#d9483b", not "red"`},
		{adding("p", `"type": "custom"`), "tracks[0].points[0].type: a custom point needs arrive or leave"},
		{adding("s", `"position": [0, 0, 0]`), "stations[0].position: a station has a point or a position, not both"},
		{replacing(`, "point": "p"}`, `}`), "stations[0].point: a station needs a point or a position"},
	}
	for _, c := range cases {
		t.Run(c.message, func(t *testing.T) {
			expect(t, &fault.Error{Code: fault.Invalid, Message: c.message}, refusal(t, c.file))
		})
	}
}

func TestBrokenJSONIsRefusedWithItsLineAndTheMistake(t *testing.T) {
	const trailingComma = "a value is missing, or a comma follows the last one"
	cases := map[string]string{
		`{"name": "A"`:            "line 1, column 12: not valid JSON: it ends too soon",
		"{\n\"name\": \"é\",}":    "line 2, column 13: not valid JSON: " + trailingComma,
		"// Harbour\n{}":          "line 1, column 1: not valid JSON: JSON has no comments",
		"```json\n{}\n```":        "line 1, column 1: not valid JSON: remove the Markdown fence around it",
		`{"wait": NaN}`:           "line 1, column 10: not valid JSON: JSON has no NaN or Infinity",
		`{"wait": -Infinity}`:     "line 1, column 11: not valid JSON: JSON has no NaN or Infinity",
		`{'name': 1}`:             "line 1, column 2: not valid JSON: text needs straight double quotes, not '",
		`{“name”: 1}`:             "line 1, column 2: not valid JSON: text needs straight double quotes, not “",
		`{"wait": −1}`:            "line 1, column 10: not valid JSON: invalid character U+2212 '−'",
		"{\"name\": \"Caf\xe9\"}": "line 1, column 14: not UTF-8 text; save it as UTF-8",
	}
	for file, message := range cases {
		expect(t, message, refusal(t, file).Message)
	}

	deep := refusal(t, strings.Repeat("[", 20_000))
	expect(t, "line 1, column 10001: not valid JSON: it is nested too deeply", deep.Message)
}

func TestAReferenceToNothingIsRefused(t *testing.T) {
	cases := map[string]string{
		replacing(`"s", "track": "t"`, `"s", "track": "x"`): `stations[0].track: there is no track "x"`,
		replacing(`"point": "p"}`, `"point": "x"}`):         `stations[0].point: track "t" has no point "x"`,
		replacing(`"z", "track": "t"`, `"z", "track": "x"`): `zones[0].track: there is no track "x"`,
		replacing(`"point": "p",`, `"point": "x",`):         `zones[0].point: track "t" has no point "x"`,
		replacing(`"m", "point": "p"`, `"m", "point": "x"`): `markers[0].point: track "t" has no point "x"`,
		replacing(`"a", "track": "t"`, `"a", "track": "x"`): `trains[0].track: there is no track "x"`,
		replacing(`"config": "c"`, `"config": "x"`):         `trains[0].config: there is no config "x"`,
		adding("a", `"startStation": "x"`):                  `trains[0].startStation: track "t" has no station "x"`,
	}
	for file, message := range cases {
		expect(t, message, refusal(t, file).Message)
	}
}

func TestABadCurveIsRefusedAtItsKey(t *testing.T) {
	cases := map[string]string{
		`[[0, 0]]`:                   ": needs at least two keys",
		`[[0, 0], [1]]`:              "[1]: needs two numbers, [alpha, fraction], not [1]",
		`[[0.1, 0], [1, 1]]`:         "[0]: needs alpha 0, as the first key, not [0.1,0]",
		`[[0, 0], [0, 1], [1, 1]]`:   "[1]: needs a higher alpha than the key before, not [0,1]",
		`[[0, 0], [0.5, 2], [1, 1]]`: "[1]: needs a fraction from 0 to 1, not [0.5,2]",
		`[[0, 0], [1, 0.9]]`:         "[1]: needs to be [1,1], as the last key, not [1,0.9]",
	}
	for curve, cause := range cases {
		expect(t, "configs[0].accelCurve"+cause, refusal(t, adding("c", `"accelCurve": `+curve)).Message)
	}
}

func TestEachRangeAdmitsItsEndsAndNothingPastThem(t *testing.T) {
	config := func(name string) string { return adding("c", `"`+name+`": #`) }
	wagon := func(name string) string { return replacing("[{}]", `[{"`+name+`": #}]`) }
	cases := []struct {
		place, file string // The file has # in place of the number.
		low, high   float64
	}{
		{"configs[0].maxSpeed", config("maxSpeed"), 1, 20_000},
		{"configs[0].minApproachSpeed", config("minApproachSpeed"), 1, 20_000},
		{"configs[0].displayCatchUpSpeed", config("displayCatchUpSpeed"), 1, 20_000},
		{"configs[0].displaySnapDistance", config("displaySnapDistance"), 0, 1e9},
		{"configs[0].accelDistance", config("accelDistance"), 1, 1e7},
		{"configs[0].startSlowingDistance", config("startSlowingDistance"), 1, 1e7},
		{"configs[0].accelExponent", config("accelExponent"), 0.1, 4},
		{"configs[0].decelExponent", config("decelExponent"), 0.1, 4},
		{"configs[0].hangOffset", config("hangOffset"), 0, 1e9},
		{"configs[0].wagons[0].length", wagon("length"), 1, 1e9},
		{"configs[0].wagons[0].width", wagon("width"), 1, 1e9},
		{"configs[0].wagons[0].height", wagon("height"), 1, 1e9},
		{"configs[0].wagons[0].gap", wagon("gap"), 0, 1e9},
		{"tracks[0].points[0].position", replacing("[1, 2, 3]", "[1, 2, #]"), -1e9, 1e9},
		{"tracks[0].points[0].arrive", adding("p", `"arrive": [#, 0, 0]`), -1e9, 1e9},
		{"tracks[0].points[0].leave", adding("p", `"leave": [0, #, 0]`), -1e9, 1e9},
		{"tracks[0].points[0].roll", adding("p", `"roll": #`), -36_000, 36_000},
		{"stations[0].position", replacing(`"point": "p"}`, `"position": [#, 0, 0]}`), -1e9, 1e9},
		{"stations[0].offset", adding("s", `"offset": #`), -1e9, 1e9},
		{"stations[0].wait", adding("s", `"wait": #`), 0, 86_400},
		{"stations[0].legSpeed", adding("s", `"legSpeed": #`), 1, 20_000},
		{"stations[0].platformLength", adding("s", `"platformLength": #`), 100, 100_000},
		{"zones[0].offset", adding("z", `"offset": #`), -1e9, 1e9},
		{"zones[0].length", replacing("500", "#"), 0, 1e9},
		{"zones[0].speed", replacing("200", "#"), 1, 20_000},
		{"blocks[0].position", replacing("[4, 5, 6]", "[#, 5, 6]"), -1e9, 1e9},
		{"blocks[0].size", adding("b", `"size": [1, 1, #]`), 1, 1e9},
		{"blocks[0].yaw", adding("b", `"yaw": #`), -36_000, 36_000},
	}
	for _, c := range cases {
		t.Run(c.place, func(t *testing.T) {
			with := func(number float64) string { return strings.Replace(c.file, "#", fmt.Sprint(number), 1) }
			decode(t, with(c.low))
			decode(t, with(c.high))
			below, above := math.Nextafter(c.low, math.Inf(-1)), math.Nextafter(c.high, math.Inf(1))
			for _, outside := range []float64{below, above} {
				place, _, _ := strings.Cut(refusal(t, with(outside)).Message, ": needs ")
				expect(t, c.place, place)
			}
		})
	}
}

func TestTooMuchIsRefusedAsTooLarge(t *testing.T) {
	objects := func(count int) string { return "[" + strings.Repeat("{},", count-1) + "{}]" }
	cases := map[string]string{
		`"trains": ` + objects(501):                        "trains: may hold at most 500 entries",
		`"configs": [{"wagons": ` + objects(201) + `}]`:    "configs[0].wagons: may hold at most 200 entries",
		`"tracks": [{"points": ` + objects(100_001) + `}]`: "tracks[0].points: may hold at most 100000 entries",
	}
	for members, message := range cases {
		expect(t, &fault.Error{Code: fault.TooLarge, Message: message}, refusal(t, fileWith(members)))
	}

	_, _, err := layout.Decode(make([]byte, layout.MaxFileSize+1))
	expect(t, &fault.Error{Code: fault.TooLarge, Message: "a layout file may have at most 128 MiB"}, fault.From(err))
}

package player_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/export"
	"github.com/monorail/monorail/editor/layout"
)

// record is an object of the export. The tests read it by name as a game would, and not through the editor's types.
type record map[string]any

func (r record) object(name string) record {
	return r[name].(map[string]any)
}

func (r record) list(name string) []record {
	entries, _ := r[name].([]any)
	records := make([]record, len(entries))
	for i, entry := range entries {
		records[i] = entry.(map[string]any)
	}
	return records
}

func (r record) find(list string, id any) record {
	records := r.list(list)
	return records[slices.IndexFunc(records, func(entry record) bool { return entry["id"] == id })]
}

// input is the text that testdata/driver.cpp reads.
type input struct{ strings.Builder }

func (in *input) write(values ...any) {
	for _, value := range values {
		switch value := value.(type) {
		case []any:
			in.write(value...)
		case string:
			fmt.Fprintf(in, "\"%s\" ", strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value))
		default:
			fmt.Fprint(in, value, " ")
		}
	}
}

func (in *input) writeMembers(from record, names string) {
	for name := range strings.FieldsSeq(names) {
		in.write(from[name])
	}
}

// trainsOf exports a layout, and returns the driver's input for each of its trains.
func trainsOf(t *testing.T, source *layout.Layout) []string {
	t.Helper()
	data, err := export.JSON(source, 0)
	if err != nil {
		t.Fatal(err)
	}
	file := parse[record](t, data)

	var trains []string
	for _, train := range file.list("trains") {
		var in input
		in.writeTrack(file, train["track"])
		in.writeConfig(file.find("configs", train["config"]))
		in.writeTrain(train)
		trains = append(trains, in.String())
	}
	return trains
}

func (in *input) writeTrack(file record, id any) {
	track, baked := file.find("tracks", id), file.object("baked").find("tracks", id)
	in.write(track["closed"], baked["length"])

	points := track.list("points")
	in.write(len(points))
	for i, bakedPoint := range baked.list("points") {
		in.writeMembers(points[i], "id position")
		in.writeMembers(bakedPoint, "distance arrive leave")
	}

	in.write(len(baked.list("stations")))
	for _, bakedStation := range baked.list("stations") {
		station := file.find("stations", bakedStation["id"])
		in.writeMembers(bakedStation, "id distance")
		in.write(station["wait"], cmp.Or(station["legSpeed"], any(0)), station["stop"], station["align"])
	}

	zones := slices.DeleteFunc(file.list("zones"), func(zone record) bool { return zone["track"] != id })
	in.write(len(zones))
	for _, zone := range zones {
		in.writeMembers(zone, "point offset length speed")
	}
}

func (in *input) writeConfig(config record) {
	in.writeMembers(config, `maxSpeed accelDistance startSlowingDistance minApproachSpeed
		accelExponent decelExponent hangOffset useCurves`)
	for _, curve := range []any{config["accelCurve"], config["decelCurve"]} {
		in.write(len(curve.([]any)), curve)
	}
	in.writeMembers(config.object("feel"), `swaySize swayFrequency launchPulse brakePulse
		slowNoiseSize slowNoiseFrequency fastNoiseSize fastNoiseFrequency
		shakeSpacing shakeLength shakeStrength shakeFrequency stiffness damping seed`)
}

func (in *input) writeTrain(train record) {
	in.write(cmp.Or(train["startStation"], any("")), train["reverse"], train["atEnd"], len(train.list("wagons")))
	for _, wagon := range train.list("wagons") {
		in.writeMembers(wagon, "length gap")
	}
}

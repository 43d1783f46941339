package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestExportFillsInDefaultsAndBakes(t *testing.T) {
	got := monorail(t, "", "export", shuttle)

	expect(t, "outcome", got, outcome{Stdout: got.Stdout})
	expectText(t, got.Stdout, `"hangOffset": 450`)
	expectText(t, got.Stdout, `{"id": "east", "distance": 11000, "railPoint": [11000,0,1000], "inputKey": 1}`)
}

func TestAnExportOnStandardInputComesOutTheSame(t *testing.T) {
	exported := monorail(t, "", "export", shuttle)
	expect(t, "outcome", monorail(t, exported.Stdout, "export", "-"), exported)
}

func TestExportWritesItsFileOnlyFromGoodInput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.json")
	expect(t, "outcome", monorail(t, "", "export", shuttle, "-o", path), outcome{})
	expect(t, "exit from bad input", monorail(t, "{", "export", "-", "-o", path).Exit, 2)

	written, err := os.ReadFile(path)
	must(t, err)
	expect(t, "the file", string(written), monorail(t, "", "export", shuttle).Stdout)
}

func TestWarningsStayOutOfTheResult(t *testing.T) {
	for _, arguments := range [][]string{{"export", "-"}, {"simulate", "-", "--at", "1"}} {
		want := monorail(t, `{"format":"monorail-layout"}`, arguments...)
		want.Stderr = "warning: weather: unknown field, ignored\n"
		expect(t, "outcome", monorail(t, `{"format":"monorail-layout","weather":"rain"}`, arguments...), want)
	}
}

func TestWithNoFormatTheOutputsEndingPicksIt(t *testing.T) {
	for _, row := range []struct{ name, flag, want string }{
		{"line.glb", "", "glb"},
		{"Line.T3D", "", "unreal"},
		{"line.tscn", "", "godot"},
		{"ride.hpp", "", "player"},
		{"my-configs.json", "", "json"},
		{"line.txt", "", "json"},
		{"line", "", "json"},
		{"line.csv", "timetable", "timetable"},
	} {
		path := filepath.Join(t.TempDir(), row.name)
		expect(t, "outcome", monorail(t, "", "export", shuttle, "-o", path, "--format="+row.flag), outcome{})
		written, err := os.ReadFile(path)
		must(t, err)
		expect(t, row.name, string(written), monorail(t, "", "export", shuttle, "--format", row.want).Stdout)
	}
}

package main

import (
	"encoding/json"
	"testing"
)

func TestSimulateShowsEachTimeInTheOrderGivenAndPullsLevers(t *testing.T) {
	type leg struct {
		To             string
		Depart, Arrive float64
	}
	type frame struct{ Time, Head, Speed, Direction float64 }
	type train struct {
		ID     string
		Legs   []leg
		Frames []frame
	}

	got := monorail(t, "", "simulate", shuttle, "--at", "17,4,12.5")
	expect(t, "outcome", got, outcome{Stdout: got.Stdout})

	var run struct{ Trains []train }
	must(t, json.Unmarshal([]byte(got.Stdout), &run))
	expect(t, "trains", run.Trains, []train{{
		ID:     "red",
		Legs:   []leg{{"east", 0, 10}, {"west", 15, 25}},
		Frames: []frame{{17, 8000, 1000, -1}, {4, 5000, 1000, 1}, {12.5, 11000, 0, 1}},
	}})
}

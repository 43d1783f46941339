package interchange_test

import "testing"

func TestAnImportedStationBetweenTwoPointsHasItsPlatformAtItsStop(t *testing.T) {
	source := lopsided()
	source.Stations[1].Offset = 1500

	between := 0
	for _, station := range tracksIn(t, exported(source, "godot"))[0].Stations {
		expectAbout(t, "the platform of "+station.Record.Name, station.Distance, station.Platform, 0.01)
		if station.Record.Point != "" && station.Record.Offset != 0 {
			between++
		}
	}
	if between == 0 {
		t.Error("no station was pinned between two points")
	}
}

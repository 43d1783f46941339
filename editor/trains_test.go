package editor_test

import (
	"testing"

	"github.com/monorail/monorail/editor/layout"
)

const loadWagons = `{"type": "loadWagonsFromConfig", "train": "a"}`

func TestLoadWagonsCopiesTheConfigsList(t *testing.T) {
	wagons := []layout.Wagon{
		{Length: 900, Gap: 60, Width: 280, Height: 300, Mesh: "auto"},
		{Length: 700, Gap: 40, Width: 280, Height: 300, Mesh: "auto"},
	}
	d := newTestEditor(t)
	expect(t, "Loaded 2 wagons from Commuter", d.run(loadWagons).Message)
	expect(t, wagons, d.document.Layout.Trains[0].Wagons)
	expect(t, 1640, d.document.Line.Train("a").Length)

	d.run(edit(set("config c", `"wagons": []`)))
	expect(t, wagons, d.document.Layout.Trains[0].Wagons)

	expect(t, "Loaded 0 wagons from Commuter", d.run(loadWagons).Message)
	expect(t, nil, d.document.Layout.Trains[0].Wagons)
}

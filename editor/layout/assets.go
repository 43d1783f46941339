package layout

import (
	"maps"
	"slices"

	"github.com/monorail/monorail/editor/internal/schema"
)

// Assets returns the hash of every upload that the layout refers to, sorted and with no repeats.
func (l *Layout) Assets() []string {
	names := map[string]bool{}
	addMeshes := func(wagons []Wagon) {
		for _, wagon := range wagons {
			names[wagon.Mesh] = true
		}
	}

	for i := range l.Backdrops {
		names[l.Backdrops[i].Asset] = true
	}
	for i := range l.Trains {
		addMeshes(l.Trains[i].Wagons)
	}
	for i := range l.Configs {
		addMeshes(l.Configs[i].Wagons)
		sound := l.Configs[i].Sound
		names[sound.Departure], names[sound.Engine], names[sound.Brake] = true, true, true
	}

	// The rest are built-in bodies and unset sounds.
	maps.DeleteFunc(names, func(name string, _ bool) bool { return !schema.IsAsset(name) })
	return slices.Sorted(maps.Keys(names))
}

package glb

import (
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
)

// mostPropertyBytes matters because a small file can copy one config's wagons into every train.
const mostPropertyBytes = 64 << 20

func checkProperties(source *layout.Layout) error {
	size := 0
	for _, station := range source.Stations {
		size += len(station.Properties)
	}
	for _, marker := range source.Markers {
		size += len(marker.Properties)
	}
	for _, train := range source.Trains {
		size += len(train.Properties)
		for _, wagon := range train.Wagons {
			size += len(wagon.Properties)
		}
	}

	if size > mostPropertyBytes {
		return fault.TooLarge.Errorf("a GLB can hold %d MiB of properties, and this layout has more", mostPropertyBytes>>20)
	}
	return nil
}

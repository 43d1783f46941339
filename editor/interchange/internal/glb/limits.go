package glb

import (
	"fmt"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

const (
	// mostPropertyBytes matters because a small file can copy one config's wagons into every train.
	mostPropertyBytes = 64 << 20
	// mostVerticalSegments bounds the search for a heading, which walks along the rail until it is not vertical.
	mostVerticalSegments = 256
)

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

func checkVerticalRail(line *ride.Line) error {
	for i, track := range line.Tracks {
		if verticalSegments(track.Curve) > mostVerticalSegments {
			return fault.TooLarge.At(fmt.Sprintf("tracks[%d]", i),
				"a GLB can hold at most %d segments in a row that are vertical or have no length", mostVerticalSegments)
		}
	}
	return nil
}

// verticalSegments returns the most segments in a row that have no heading of their own.
func verticalSegments(curve *spline.Curve) int {
	longest, run := 0, 0
	for segment := range curve.Segments() {
		if hasHeading(curve, segment) {
			run = 0
		} else {
			run++
		}
		longest = max(longest, run)
	}
	return longest
}

// hasHeading looks at three spots, which is enough since a cubic's velocity is a quadratic.
func hasHeading(curve *spline.Curve, segment int) bool {
	for _, t := range [...]float64{0.5, 0, 1} {
		if _, level := curve.FrameOf(spline.Place{Segment: segment, T: t}).Tangent.Level(); level {
			return true
		}
	}
	return false
}

package export

import (
	"iter"
	"math"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/ride"
)

// MaxSamples is the most that an export may have, and that an import may read.
const MaxSamples = 500_000

// CheckSpacing refuses a spacing that would give too many samples.
func CheckSpacing(line *ride.Line, spacing float64) error {
	if !(spacing > 0) || math.IsInf(spacing, 0) {
		return fault.Invalid.At("spacing", "needs a number of centimetres above 0, not %v", spacing)
	}
	count := 0.0
	for _, track := range line.Tracks {
		count += stepsAlong(track, spacing) + 1
	}
	if count > MaxSamples {
		return fault.TooLarge.At("spacing", "%v cm would give %.9g samples, and the most is %d", spacing, count, MaxSamples)
	}
	return nil
}

// Samples yields evenly spaced distances, at most a spacing apart, with the rail there. It has both ends, on a loop too.
func Samples(track *ride.Track, spacing float64) iter.Seq2[float64, ride.Section] {
	return func(yield func(float64, ride.Section) bool) {
		steps := stepsAlong(track, spacing)
		for step := 0.0; step <= steps && len(track.Points) > 0; step++ {
			distance := track.Curve.Length() * step / max(steps, 1)
			if !yield(distance, track.SectionAt(distance)) {
				return
			}
		}
	}
}

func stepsAlong(track *ride.Track, spacing float64) float64 {
	return math.Ceil(rounded(track.Curve.Length()) / spacing)
}

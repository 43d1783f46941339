package check

import (
	"iter"
	"math"

	"github.com/monorail/monorail/editor/traffic"
)

// sweep is the stretch of rail that the middles of some like wagons cover.
type sweep struct {
	// first is the index of the first such wagon.
	first    int
	from, to float64
}

// sweepsOf returns a sweep for each shape among a train's wagons, from one of them on. So a long train
// of like wagons costs no more than a short one.
func sweepsOf[Shape comparable](run *traffic.Run, wagons []placedWagon, first int, shapeOf func(i int) Shape) []sweep {
	var sweeps []sweep
	known := map[Shape]int{}
	from, to := covered(run)

	for i := first; i < len(wagons); i++ {
		next := sweep{first: i, from: from, to: to}
		if !run.Train.Track.Curve.Closed() {
			next.from, next.to = from+wagons[i].middle, to-run.Train.Length+wagons[i].middle
		}

		if like, found := known[shapeOf(i)]; found {
			sweeps[like].from = next.from // The list runs towards lower distances.
		} else {
			known[shapeOf(i)] = len(sweeps)
			sweeps = append(sweeps, next)
		}
	}
	return sweeps
}

func lengthOf(sweeps []sweep) float64 {
	length := 0.0
	for _, one := range sweeps {
		length += one.to - one.from
	}
	return length
}

// places yields distances from one end of the sweep to the other, at most a step apart.
func (w sweep) places(step float64) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		steps := max(math.Ceil((w.to-w.from)/step), 1)
		for i := 0.0; i <= steps; i++ {
			if !yield(w.from + (w.to-w.from)*i/steps) {
				return
			}
		}
	}
}

package geojson

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange/internal/sketch"
	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/spline"
)

const (
	// loopBonus makes a loop win over the same loop with a siding at its start, which is a little longer.
	loopBonus = 1.15
	// searchSteps bounds the search for the first route. No quick way to the longest is
	// known, but a line with a few dozen switches is searched whole. Later routes get less.
	searchSteps = 2_000_000
)

type route struct {
	ways   []*way
	closed bool
	score  float64
}

// routes takes the longest route out of the network again and again, until none is left.
func (n *network) routes() ([]sketch.Samples, error) {
	// The longest route most likely starts at a loose end.
	starts := slices.Clone(n.ways)
	slices.SortStableFunc(starts, func(a, b *way) int {
		return cmp.Compare(min(len(a.opposite.onward), 1), min(len(b.opposite.onward), 1))
	})

	var routes []route
	for len(starts) > 0 {
		if len(routes) == schema.Track.Limit {
			return nil, fault.TooLarge.Errorf("the map has more than %d separate lines, the most that a layout may hold", schema.Track.Limit)
		}
		longest := longestFrom(starts, searchSteps/(len(routes)+1))
		for _, w := range longest.ways {
			w.taken = true
		}
		routes = append(routes, longest)
		starts = slices.DeleteFunc(starts, func(w *way) bool { return w.taken })
	}

	slices.SortStableFunc(routes, func(a, b route) int { return cmp.Compare(b.score, a.score) })
	samples := make([]sketch.Samples, len(routes))
	named := map[string]int{}
	for i, r := range routes {
		samples[i] = r.samples()
		if name := samples[i].Name; name != "" {
			if named[name]++; named[name] > 1 {
				samples[i].Name = fmt.Sprintf("%s %d", name, named[name])
			}
		}
	}
	return samples, nil
}

type search struct {
	best route
	path []*way
	// steps is how many are left. With none, it only follows the straightest way to its end.
	steps int
}

func longestFrom(starts []*way, steps int) route {
	const maxShareOfStart = 8
	var s search
	for _, start := range starts {
		allowed := min(steps, max(steps/maxShareOfStart, 1))
		s.steps = allowed
		s.extend(start, 0)
		if steps -= allowed - s.steps; steps <= 0 {
			break
		}
	}
	return s.best
}

func (s *search) extend(w *way, length float64) {
	s.steps--
	length += w.length
	w.taken, s.path = true, append(s.path, w)

	wentOn := false
	for _, next := range w.onward {
		if next == s.path[0] {
			s.consider(length*loopBonus, true)
		}
		if !next.taken && (!wentOn || s.steps > 0) {
			s.extend(next, length)
			wentOn = true
		}
	}
	if !wentOn {
		s.consider(length, false)
	}
	w.taken, s.path = false, s.path[:len(s.path)-1]
}

// consider ignores what is longer only by rounding, as the same route from its other end is.
func (s *search) consider(score float64, closed bool) {
	if score > s.best.score*(1+1e-9) || s.best.ways == nil {
		s.best = route{slices.Clone(s.path), closed, score}
	}
}

// samples runs the way that most of the route was drawn, and takes the name that most of it has.
func (r route) samples() sketch.Samples {
	samples := sketch.Samples{Place: r.ways[0].place, Closed: r.closed, IsPolyline: true, Positions: []spline.Vec3{r.ways[0].at(0)}}
	lengthByName, forwards := map[string]float64{}, 0.0
	for _, w := range r.ways {
		for i := 1; i < len(w.positions); i++ {
			samples.Positions = append(samples.Positions, w.at(i))
		}
		if forwards += w.length; w.backwards {
			forwards -= 2 * w.length
		}
		if lengthByName[w.name] += w.length; w.name != "" && (samples.Name == "" || lengthByName[w.name] > lengthByName[samples.Name]) {
			samples.Name = w.name
		}
	}

	if forwards < 0 {
		slices.Reverse(samples.Positions)
	}
	if r.closed {
		samples.Positions = samples.Positions[:len(samples.Positions)-1]
	}
	return samples
}

package geojson

import (
	"cmp"
	"math"
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange/internal/coords"
	"github.com/monorail/monorail/editor/interchange/internal/sketch"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/editor/text"
)

const (
	// widestGap is the most centimetres between two loose ends that are joined.
	widestGap = 500
	// A route turns by at most so many degrees where it could go several ways, and where it could only go on.
	turnAtJunction = 60
	turnAtJoint    = 135

	maxEdges = 50_000
	// maxAtJunction keeps the work of choosing among them in bounds.
	maxAtJunction = 100
)

// edge is a part of a line between two spots where lines meet or end.
type edge struct {
	shape
	length float64
	taken  bool
}

// way is an edge in one direction.
type way struct {
	*edge
	backwards bool
	from      *junction
	opposite  *way
	// onward has the ways that a train can take after it, the straightest first.
	onward []*way
}

// junction has the ways that start at one spot.
type junction struct {
	ways []*way
}

func (w *way) at(i int) spline.Vec3 {
	if w.backwards {
		i = len(w.positions) - 1 - i
	}
	return w.positions[i]
}

// turnTo returns the degrees by which a train turns from the end of one way to the start of another.
func (w *way) turnTo(next *way) float64 {
	in, out := w.opposite.at(0).Sub(w.opposite.at(1)), next.at(1).Sub(next.at(0))
	return coords.Degrees(math.Atan2(in.Cross(out).Length(), in.Dot(out)))
}

type network struct {
	ways []*way
	// These count what was repaired or dropped.
	gaps, doubles, dots int
}

// spot is a position to the centimetre, by which lines are found to meet. Heights are too unreliable to count.
type spot [2]float64

func spotOf(p spline.Vec3) spot {
	return spot{math.Round(p.X) + 0, math.Round(p.Y) + 0}
}

func newNetwork(lines []shape) (*network, error) {
	n := &network{}
	uses := map[spot]int{}
	for i := range lines {
		lines[i].positions = slices.CompactFunc(lines[i].positions, func(a, b spline.Vec3) bool { return spotOf(a) == spotOf(b) })
		for _, p := range lines[i].positions {
			uses[spotOf(p)]++
		}
	}

	junctions, known := map[spot]*junction{}, map[[4]spot]bool{}
	for _, line := range lines {
		if len(line.positions) < 2 {
			n.dots++
		}
		for from, to := 0, 1; to < len(line.positions); to++ {
			if to == len(line.positions)-1 || uses[spotOf(line.positions[to])] > 1 {
				n.add(shape{line.place, line.name, line.positions[from : to+1]}, junctions, known)
				from = to
			}
		}
		if len(n.ways) > 2*maxEdges {
			return nil, fault.TooLarge.At(line.place, "a map may have at most %d stretches between junctions", maxEdges)
		}
	}
	n.bridgeGaps()
	return n, n.link()
}

// add passes over a stretch that is there already, as where a map has a line for each service.
func (n *network) add(part shape, junctions map[spot]*junction, known map[[4]spot]bool) {
	e := &edge{shape: part}
	for i := 1; i < len(part.positions); i++ {
		e.length += part.positions[i].Sub(part.positions[i-1]).Length()
	}
	out, back := &way{edge: e}, &way{edge: e, backwards: true}
	out.opposite, back.opposite = back, out

	ends := func(w *way) [4]spot {
		return [4]spot{spotOf(w.at(0)), spotOf(w.at(1)), spotOf(w.opposite.at(1)), spotOf(w.opposite.at(0))}
	}
	if known[ends(out)] || known[ends(back)] {
		n.doubles++
		return
	}
	known[ends(out)] = true

	for _, w := range []*way{out, back} {
		start := spotOf(w.at(0))
		junctions[start] = cmp.Or(junctions[start], &junction{})
		w.from = junctions[start]
		w.from.ways = append(w.from.ways, w)
		n.ways = append(n.ways, w)
	}
}

// bridgeGaps joins each loose end to the nearest that faces it. The ends of two tracks side by side face the same way.
func (n *network) bridgeGaps() {
	loose := slices.DeleteFunc(slices.Clone(n.ways), func(w *way) bool { return len(w.from.ways) > 1 })
	cellOf := func(w *way, dx, dy float64) spot {
		return spot{math.Floor(w.at(0).X/widestGap) + dx + 0, math.Floor(w.at(0).Y/widestGap) + dy + 0}
	}

	type gap struct {
		a, b  *way
		width float64
	}
	var gaps []gap
	cells := map[spot][]*way{}
	for _, a := range loose {
		for around := range 9 {
			for _, b := range cells[cellOf(a, float64(around%3-1), float64(around/3-1))] {
				if width := a.at(0).Sub(b.at(0)).Length(); width <= widestGap && a.opposite.turnTo(b) <= turnAtJunction {
					gaps = append(gaps, gap{a, b, width})
				}
			}
		}
		if cell := cellOf(a, 0, 0); len(cells[cell]) < maxAtJunction {
			cells[cell] = append(cells[cell], a)
		}
	}

	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(a.width, b.width) })
	for _, g := range gaps {
		isWholeEdge := g.a.edge == g.b.edge && g.a.length < 10*widestGap
		if len(g.a.from.ways) == 1 && len(g.b.from.ways) == 1 && !isWholeEdge {
			g.a.from.ways = append(g.a.from.ways, g.b)
			g.b.from = g.a.from
			n.gaps++
		}
	}
}

func (n *network) link() error {
	for _, w := range n.ways {
		choices, sharpest := w.opposite.from.ways, float64(turnAtJunction)
		if len(choices) > maxAtJunction {
			return fault.TooLarge.At(w.place, "at most %d lines may meet in one spot", maxAtJunction)
		}
		if len(choices) == 2 {
			sharpest = turnAtJoint
		}
		// Where a line only touches itself or another, it may go on as it was drawn, however it turns.
		w.onward = slices.DeleteFunc(slices.Clone(choices), func(next *way) bool {
			isAsDrawn := next.place == w.place && next.backwards == w.backwards
			return next == w.opposite || w.turnTo(next) > sharpest && !isAsDrawn
		})
		slices.SortStableFunc(w.onward, func(a, b *way) int { return cmp.Compare(w.turnTo(a), w.turnTo(b)) })
	}
	return nil
}

func (n *network) note(lines, routes int, s *sketch.Sketch) {
	s.NoteCount(n.dots, "line", "Left out %s with no length.")
	s.NoteCount(n.doubles, "piece", "Took only once %s that the map has twice.")
	if n.gaps > 0 {
		s.Notef("Bridged %s of at most %s.", text.Counted(n.gaps, "gap"), text.Length(widestGap))
	}
	if lines > 1 && routes > 0 {
		s.Notef("Joined %d lines into %s, with the longest route first.", lines, text.Counted(routes, "track"))
	}
}

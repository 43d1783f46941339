package traffic_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/traffic"
)

// lineOf has a train of one wagon on each track. A track is its points' positions, and more of its members may follow.
func lineOf(t *testing.T, junctions string, tracks ...string) *ride.Line {
	return ride.Bake(layoutOf(t, junctions, tracks...))
}

func layoutOf(t *testing.T, junctions string, tracks ...string) *layout.Layout {
	var trains []string
	for i, track := range tracks {
		positions, rest, _ := strings.Cut(track, ";")
		points := strings.ReplaceAll(strings.ReplaceAll(positions, "[", `{"position":[`), "]", "]}")
		tracks[i] = fmt.Sprintf(`{"id":"%d","points":[%s]%s}`, i, points, rest)
		trains = append(trains, fmt.Sprintf(`{"track":"%d","config":"c"}`, i))
	}
	const file = `{"tracks":[%s],"trains":[%s],"junctions":[%s],"configs":[{"id":"c","wagons":[{}]}]}`
	source, _, err := layout.Decode(fmt.Appendf(nil, file, strings.Join(tracks, ","), strings.Join(trains, ","), junctions))
	expect(t, "error", err, nil)
	return source
}

func TestRailsConflictOnlyWhereBodiesCouldTouch(t *testing.T) {
	const straight = "[0,0,0],[20000,0,0]"
	const onward = `{"track":"0","point":"point-2","branch":"1","end":"start"}`
	for name, row := range map[string]struct {
		line *ride.Line
		want int
	}{
		"a level crossing":        {lineOf(t, "", straight, "[9000,-9000,0],[9000,9000,0]"), 1},
		"a bridge":                {lineOf(t, "", straight, "[9000,-9000,420],[9000,9000,420]"), 0},
		"a low bridge":            {lineOf(t, "", straight, "[9000,-9000,280],[9000,9000,280]"), 1},
		"double track":            {lineOf(t, "", straight, "[0,420,0],[20000,420,0]"), 0},
		"tracks that are close":   {lineOf(t, "", straight, "[0,270,0],[20000,270,0]"), 1},
		"a track that goes on":    {lineOf(t, onward, straight, "[20000,0,0],[30000,0,0],[40000,9000,0]"), 0},
		"a tight ring":            {lineOf(t, "", `[0,0,0],[3000,0,0],[3000,3000,0],[0,3000,0];,"closed":true`), 0},
		"a figure of eight":       {lineOf(t, "", `[0,0,0],[9000,9000,0],[9000,0,0],[0,9000,0];,"closed":true`), 1},
		"a track with no length":  {lineOf(t, "", straight, "[9000,0,0],[9000,0,0]"), 0},
		"two crossings of a pair": {lineOf(t, "", straight, "[3000,-9000,0],[9000,9000,0],[15000,-9000,0]"), 2},
	} {
		expect(t, name, len(traffic.FindConflicts(row.line, nil).All), row.want)
	}
}

func TestAnyTwoWagonsThatTouchAreInAConflict(t *testing.T) {
	touching := 0
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		wander := func() string {
			var points []string
			for i := range 5 {
				points = append(points, fmt.Sprintf("[%d,%d,%d]", i*2500, random.IntN(2500), random.IntN(900)))
			}
			return strings.Join(points, ",")
		}
		line := lineOf(t, "", wander(), wander())
		conflicts := traffic.FindConflicts(line, nil).All

		a, b := line.Trains[0], line.Trains[1]
		for headA := a.Length; headA < a.Track.Curve.Length(); headA += 130 {
			for headB := b.Length; headB < b.Track.Curve.Length(); headB += 130 {
				if deepestOverlap(a, a.AppendPoses(nil, headA, ride.Forward), b, b.AppendPoses(nil, headB, ride.Forward)) == 0 {
					continue
				}
				touching++
				isOn := func(side traffic.Side, train *ride.Train, head float64) bool {
					return side.Track == train.Track && head > side.From && head-train.Length < side.To
				}
				if !slices.ContainsFunc(conflicts, func(c traffic.Conflict) bool { return isOn(c[0], a, headA) && isOn(c[1], b, headB) }) {
					t.Fatalf("seed %d: wagons at %.0f and %.0f touch, and the conflicts are %v", seed, headA, headB, conflicts)
				}
			}
		}
	}
	expect(t, "whether enough touched", touching > 1000, true)
}

func TestAJunctionsConflictRunsFromItsPointToWhereTheRailsHaveParted(t *testing.T) {
	line := vector(t, "passing").Line
	conflict := traffic.FindConflicts(line, nil).All[0]
	main, loop := conflict[0], conflict[1]
	gap := main.Track.Curve.PositionAt(main.To).Sub(loop.Track.Curve.PositionAt(loop.To)).Length()
	if math.Abs(main.From-28_400) > 200 || loop.From != 0 || gap < 280 || gap > 450 {
		t.Errorf("it is %v and %v, and the rails are then %.0f cm apart", main.Interval, loop.Interval, gap)
	}
}

func TestTooManyCloseRailsGiveCoarseConflictsAndNoHang(t *testing.T) {
	conflicts := traffic.FindConflicts(lineOf(t, "", slices.Repeat([]string{"[0,0,0],[500000,0,0]"}, 40)...), nil)
	expect(t, "conflicts", []any{len(conflicts.All), conflicts.AreCoarse}, []any{40 * 39 / 2, true})
}

// A fresh search cuts the rail into other leaves, and so may differ on bodies that only graze.
func TestTheConflictsAfterAnEditLieBetweenThoseOfSmallerAndLargerWagons(t *testing.T) {
	compared := 0
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		// wander mostly turns one way, so that it often crosses itself and any other.
		wander := func() string {
			var points []string
			x, y, heading := 0.0, 0.0, 0.0
			for range 60 {
				heading += 1.6*random.Float64() - 0.4
				x, y = x+2500*math.Cos(heading), y+2500*math.Sin(heading)
				points = append(points, fmt.Sprintf("[%.0f,%.0f,%d]", x, y, random.IntN(700)))
			}
			return strings.Join(points, ",")
		}
		source := layoutOf(t, "", wander(), wander()+`;,"closed":true`)
		line := ride.Bake(source)
		conflicts := traffic.FindConflicts(line, nil)

		for range 30 {
			source = new(*source)
			source.Tracks = slices.Clone(source.Tracks)
			for range 1 + random.IntN(2) {
				track := &source.Tracks[random.IntN(2)]
				track.Points = slices.Clone(track.Points)
				point := &track.Points[random.IntN(len(track.Points))]
				point.Position.X += 3000 * random.NormFloat64()
				point.Position.Z += 200 * random.NormFloat64()
			}
			line = line.Rebake(source)
			conflicts = traffic.FindConflicts(line, conflicts)

			expectCovered(t, conflictsWithWagonsGrown(source, -100), conflicts.All)
			expectCovered(t, conflicts.All, conflictsWithWagonsGrown(source, 100))
			compared += len(conflicts.All)
		}
	}
	expect(t, "whether there were enough conflicts", compared > 150, true)
}

// isHairpin is for the one kind of conflict that smaller wagons can have more of.
func isHairpin(c traffic.Conflict) bool {
	return c[0].Track == c[1].Track && math.Abs(c[0].Track.Curve.Span(c[0].To, c[1].From)) < 3000
}

func conflictsWithWagonsGrown(source *layout.Layout, by float64) []traffic.Conflict {
	grown := *source
	grown.Trains = slices.Clone(source.Trains)
	for i := range grown.Trains {
		wagon := grown.Trains[i].Wagons[0]
		wagon.Width, wagon.Height = wagon.Width+by, wagon.Height+by
		grown.Trains[i].Wagons = []layout.Wagon{wagon}
	}
	return traffic.FindConflicts(ride.Bake(&grown), nil).All
}

// expectCovered wants both ends of each side of the inner conflicts to be within 2 m of an outer one that meets its other side.
func expectCovered(t *testing.T, inner, outer []traffic.Conflict) {
	t.Helper()
	isNear := func(side traffic.Side, track *ride.Track, from, to float64) bool {
		return side.Track.ID == track.ID && from <= side.To+200 && to >= side.From-200
	}
	for _, conflict := range slices.DeleteFunc(slices.Clone(inner), isHairpin) {
		for i, side := range conflict {
			other := conflict[1-i]
			for _, end := range []float64{side.From, side.To} {
				if !slices.ContainsFunc(outer, func(c traffic.Conflict) bool {
					return isNear(c[i], side.Track, end, end) && isNear(c[1-i], other.Track, other.From, other.To)
				}) {
					t.Fatalf("%v is not within %v", conflict, outer)
				}
			}
		}
	}
}

func TestAJunctionThatComesOrGoesHasItsConflictFoundAgain(t *testing.T) {
	const main, branch = "[0,0,0],[10000,0,0],[20000,0,0]", "[10000,0,0],[20000,3000,0],[30000,9000,0]"
	with := layoutOf(t, `{"track":"0","point":"point-2","branch":"1","end":"start"}`, main, branch)
	without := new(*with)
	without.Junctions = nil

	line := ride.Bake(with)
	conflicts := traffic.FindConflicts(line, nil)
	for _, source := range []*layout.Layout{without, with} {
		line = line.Rebake(source)
		conflicts = traffic.FindConflicts(line, conflicts)
		expect(t, "the conflicts", fmt.Sprint(conflicts.All), fmt.Sprint(traffic.FindConflicts(line, nil).All))
	}
}

package check

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/traffic"
)

const (
	// roundTrips is how long two trains are watched, in round trips of the slower.
	roundTrips = 10
	// maxTurns bounds that watch, for a train with thousands of legs or one that laps the other a thousand times.
	maxTurns   = 20_000
	bisections = 40
)

// Gap is the least rail that is ever between a train and another on its track.
type Gap struct {
	// Length is 0 if they meet.
	Length float64 `json:"length"`
	Train  string  `json:"train"`
	Time   float64 `json:"time"`
}

// SmallestGaps returns the gap of each train that shares its track. It is the part of a check that a timetable needs.
func SmallestGaps(source *layout.Layout, line *ride.Line) map[*ride.Train]*Gap {
	c := newChecker(context.Background(), source, line)
	for _, track := range line.Tracks {
		c.checkNeighbours(track)
	}
	return c.gaps
}

func checkTrainClashes(c *checker, track *ride.Track) {
	checkCrossings(c, track, c.checkNeighbours(track))
}

// checkNeighbours returns the trains that meet. It pairs only neighbours along the rail, since no train can reach any other first.
func (c *checker) checkNeighbours(track *ride.Track) map[[2]*ride.Train]bool {
	curve := track.Curve
	runs := c.standingOn(track)
	start := func(run *traffic.Run) float64 { return curve.Normalize(run.At(0).Low) }
	slices.SortStableFunc(runs, func(a, b *traffic.Run) int { return cmp.Compare(start(a), start(b)) })

	met := map[[2]*ride.Train]bool{}
	for i := 0; i < len(runs) && len(runs) > 1 && !c.stopped(); i++ {
		p := pair{low: runs[i], high: runs[(i+1)%len(runs)]}
		p.shift = start(p.high) - p.high.At(0).Low - start(p.low) + p.low.At(0).Low
		if i == len(runs)-1 {
			if !curve.Closed() {
				break
			}
			p.shift += curve.Length()
		}

		time, gap := p.closest()
		c.noteGap(p.low.Train, p.high.Train, time, gap)
		c.noteGap(p.high.Train, p.low.Train, time, gap)
		if trains := inOrder(p.low.Train, p.high.Train); gap <= 0 && !met[trains] {
			met[trains] = true
			c.reportClash(track, p.low.At(time).Low+p.low.Train.Length, trains, time)
		}
	}
	return met
}

// standingOn returns the runs of the trains that take up room on a track, moving or not.
func (c *checker) standingOn(track *ride.Track) []*traffic.Run {
	return slices.DeleteFunc(slices.Clone(c.runs(track)), func(run *traffic.Run) bool {
		return run.Hold == ride.HoldNoWagons || run.Hold == ride.HoldTooLong
	})
}

func inOrder(a, b *ride.Train) [2]*ride.Train {
	if b.Record.ID < a.Record.ID {
		return [2]*ride.Train{b, a}
	}
	return [2]*ride.Train{a, b}
}

func (c *checker) noteGap(train, other *ride.Train, time, gap float64) {
	if known := c.gaps[train]; known == nil || gap < known.Length {
		c.gaps[train] = &Gap{Length: rounded(gap), Train: other.Record.ID, Time: rounded(time)}
	}
}

func (c *checker) reportClash(track *ride.Track, distance float64, trains [2]*ride.Train, time float64) {
	a, b := trains[0].Record, trains[1].Record
	message := fmt.Sprintf("%s and %s meet %s into the run.", a.Name, b.Name, quantity(time, schema.Duration, 0))
	if time == 0 {
		message = fmt.Sprintf("%s and %s start in the same place.", a.Name, b.Name)
	}
	c.reportAt(track, distance, Finding{
		Rule: TrainClash, Subject: fmt.Sprintf("trains %s %s", a.ID, b.ID), Train: b.ID,
		Measure: measure(time, 0, schema.Duration), Message: message,
	})
}

// timeToCheck returns how long two trains must be watched.
func timeToCheck(a, b *traffic.Run) float64 {
	const sameTime = 1e-6
	settled := max(a.Duration(), b.Duration())
	inStep := math.Abs(a.RoundTrip-b.RoundTrip) < sameTime
	sameWay := a.Start.Direction == b.Start.Direction || !a.Train.Track.Curve.Closed()
	if inStep && sameWay {
		return settled + a.RoundTrip // After that, they only do the same again.
	}
	return settled + (roundTrips-1)*max(a.RoundTrip, b.RoundTrip)
}

// pair is a train and the next one at higher distances.
type pair struct {
	low, high *traffic.Run
	// shift puts the two on the same lap of a loop.
	shift float64
}

// at returns the rail between the two, and how fast that grows.
func (p pair) at(time float64) (gap, opening float64) {
	low, high := p.low.At(time), p.high.At(time)
	return high.Low + p.shift - low.Low - p.low.Train.Length, high.Velocity - low.Velocity
}

// closest returns when the gap is least, or when it first closes.
//
// Between the turns of both trains each speed only rises or falls, so the gap is least at a turn, or where it stops closing.
func (p pair) closest() (time, least float64) {
	if least, _ = p.at(0); least <= 0 {
		return 0, 0
	}

	until := timeToCheck(p.low, p.high)
	var turns []float64
	for _, run := range []*traffic.Run{p.low, p.high} {
		own := run.Turns(until, maxTurns)
		if turns = append(turns, own...); len(own) == maxTurns {
			until = own[maxTurns-1]
		}
	}
	turns = append(slices.DeleteFunc(turns, func(turn float64) bool { return turn > until }), until)
	slices.Sort(turns)

	from := 0.0
	for _, to := range turns {
		for _, candidate := range [...]float64{p.stopsClosing(from, to), to} {
			gap, _ := p.at(candidate)
			switch {
			case gap <= 0:
				return firstTime(from, candidate, func(t float64) bool { gap, _ := p.at(t); return gap <= 0 }), 0
			case gap < least-contactTolerance:
				time, least = candidate, gap
			}
		}
		from = to
	}
	return time, least
}

// stopsClosing returns when, between two turns, the gap begins to open again. If it does not, it returns the middle.
func (p pair) stopsClosing(from, to float64) float64 {
	opens := func(time float64) bool {
		_, opening := p.at(time)
		return opening >= 0
	}

	// A speed jumps at the ends of a leg, so it is read just inside the two turns.
	inside := (to - from) * 1e-6
	if opens(from+inside) || !opens(to-inside) {
		return (from + to) / 2
	}
	return firstTime(from+inside, to-inside, opens)
}

// firstTime finds when something comes true that is false at one time and true at a later.
func firstTime(from, to float64, isTrue func(float64) bool) float64 {
	for range bisections {
		if middle := (from + to) / 2; isTrue(middle) {
			to = middle
		} else {
			from = middle
		}
	}
	return to
}

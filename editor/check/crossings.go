package check

import (
	"math"

	"github.com/monorail/monorail/editor/internal/solid"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/editor/traffic"
)

const (
	// closingStep is how far, in cm, two trains that are near may close on each other between two samples.
	closingStep = 100
	// The most wagons that are laid on the rail for a track's pairs of trains together, and the least for one pair.
	posesForAll, posesForOne = 2e6, 2e3
)

// checkCrossings finds trains that meet in space and not along a rail: at a crossing, or on tracks that run too close.
func checkCrossings(c *checker, track *ride.Track, met map[[2]*ride.Train]bool) {
	if len(c.line.Trains) < 2 || len(c.runs(track)) == 0 {
		return
	}

	var pairs []*trainPair
	own := c.movingTrainsOn(track)
	for _, other := range c.tracksNear(track) {
		others := c.movingTrainsOn(other)
		for _, a := range own {
			for _, b := range others {
				// Each pair is watched once, from the track of its first train.
				if trains := inOrder(a.run.Train, b.run.Train); a.run != b.run && trains[0] == a.run.Train && !met[trains] {
					pairs = append(pairs, &trainPair{a, b})
				}
			}
		}
	}

	for _, e := range pairs {
		time, distance, meets := e.findCollision(max(posesForAll/float64(len(pairs)), posesForOne))
		if c.stopped() {
			return
		}
		if meets {
			c.reportClash(track, distance, inOrder(e[0].run.Train, e[1].run.Train), time)
		}
	}
}

// tracksNear lists the tracks whose trains could touch one on a track. It has that track too, if it comes back on itself.
func (c *checker) tracksNear(track *ride.Track) (tracks []*ride.Track) {
	reach := 0.0
	for _, train := range c.line.Trains {
		for i := range train.Record.Wagons {
			reach = max(reach, reachOf(&train.Record.Wagons[i], train.Config.HangOffset))
		}
	}

	isNear := map[*ride.Track]bool{}
	var beams []*beam
	step := max(beamLength, track.Curve.Length()/maxBeams)
	for distance := range (sweep{to: track.Curve.Length()}).places(step) {
		radius := reach + step/2
		beams = c.beams().AppendNear(beams[:0], spline.BoxOf(track.Curve.PositionAt(distance)).Grown(radius))
		if !c.spendBudget(len(beams)) {
			break
		}
		for _, near := range beams {
			// The corners of the boxes reach further than their spheres, and a bend takes more rail than its chord.
			if !near.isWithin(track, distance, 3*(radius+near.length)) {
				isNear[near.track] = true
			}
		}
	}

	for _, other := range c.line.Tracks {
		if isNear[other] {
			tracks = append(tracks, other)
		}
	}
	return tracks
}

// movingTrain is a train whose wagons can be laid out at any time.
type movingTrain struct {
	run      *traffic.Run
	wagons   []placedWagon
	topSpeed float64
	// radius bounds how far any part of it is from the rail at its middle.
	radius float64
}

func (c *checker) movingTrainsOn(track *ride.Track) (movingTrains []*movingTrain) {
	for _, run := range c.standingOn(track) {
		movingTrains = append(movingTrains, newMovingTrain(run))
	}
	return movingTrains
}

func newMovingTrain(run *traffic.Run) *movingTrain {
	m := &movingTrain{run: run, wagons: wagonsOf(run.Train)}
	for i := range m.wagons {
		m.radius = max(m.radius, run.Train.Length/2+reachOf(&m.wagons[i].Wagon, run.Train.Config.HangOffset))
	}
	for _, leg := range run.Legs {
		for _, phase := range leg.Phases {
			m.topSpeed = max(m.topSpeed, phase.From, phase.To)
		}
	}
	return m
}

func (m *movingTrain) centerAt(place traffic.Place) spline.Vec3 {
	return m.run.Train.Track.Curve.PositionAt(place.Low + m.run.Train.Length/2)
}

func (m *movingTrain) boxesAt(place traffic.Place) []wagonBox {
	boxes := make([]wagonBox, len(m.wagons))
	for i := range m.wagons {
		wagon := &m.wagons[i]
		standing := wagonFrameAt(m.run.Train.Track.Curve, place.Low+wagon.middle, wagon.Length)
		boxes[i] = standing.wagonBox(&wagon.Wagon, m.run.Train.Config.HangOffset, upright)
	}
	return boxes
}

// trainPair is two trains that may come near each other.
type trainPair [2]*movingTrain

// findCollision steps through time until the trains touch or the budget is spent. Each step is the
// shortest time in which they could close the distance between them.
func (p *trainPair) findCollision(poses float64) (time, distance float64, meets bool) {
	a, b := p[0], p[1]
	for until := timeToCheck(a.run, b.run); time <= until && poses > 0; poses-- {
		placeOfA, placeOfB := a.run.At(time), b.run.At(time)
		room := a.centerAt(placeOfA).Sub(b.centerAt(placeOfB)).Length() - a.radius - b.radius
		if room < closingStep {
			poses -= float64(len(a.wagons) * len(b.wagons))
			if wagon := firstTouching(a.boxesAt(placeOfA), b.boxesAt(placeOfB)); wagon >= 0 {
				return time, placeOfA.Low + a.wagons[wagon].middle, true
			}
		}

		bothStandUntil := math.Min(placeOfA.Departure, placeOfB.Departure)
		time = bothStandUntil + max(room, closingStep)/(a.topSpeed+b.topSpeed)
	}
	return 0, 0, false
}

// firstTouching returns the index of the first of some boxes that overlaps one of the others, or −1.
func firstTouching(boxes, others []wagonBox) int {
	for i := range boxes {
		bounds := boxes[i].solid().Bounds()
		for j := range others {
			if other := others[j].solid(); bounds.Intersects(other.Bounds()) && solid.Depth(boxes[i].solid(), other) > contactTolerance {
				return i
			}
		}
	}
	return -1
}

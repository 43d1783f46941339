package check

import (
	"math"

	"github.com/monorail/monorail/editor/internal/solid"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/editor/traffic"
)

const (
	// closingStep is how far, in cm, two trains that are near may close on each other between two looks.
	closingStep = 100
	// The most wagons that are laid on the rail for a track's pairs of trains together, and the least for one pair.
	posesForAll, posesForOne = 2e6, 2e3
)

// checkCrossings finds trains that meet in space and not along a rail: at a crossing, or on tracks that run too close.
func checkCrossings(s *survey, track *ride.Track, met map[[2]*ride.Train]bool) {
	if len(s.line.Trains) < 2 || len(s.runs(track)) == 0 {
		return
	}

	var encounters []*encounter
	own := s.moversOn(track)
	for _, other := range s.tracksNear(track) {
		others := s.moversOn(other)
		for _, a := range own {
			for _, b := range others {
				// Each pair is watched once, from the track of its first train.
				if trains := inOrder(a.run.Train, b.run.Train); a.run != b.run && trains[0] == a.run.Train && !met[trains] {
					encounters = append(encounters, &encounter{a, b})
				}
			}
		}
	}

	for _, e := range encounters {
		time, distance, meets := e.watch(max(posesForAll/float64(len(encounters)), posesForOne))
		if s.stopped() {
			return
		}
		if meets {
			s.reportMeeting(track, distance, inOrder(e[0].run.Train, e[1].run.Train), time)
		}
	}
}

// tracksNear lists the tracks whose trains could touch one on a track. It has that track too, if it comes back on itself.
func (s *survey) tracksNear(track *ride.Track) (tracks []*ride.Track) {
	reach := 0.0
	for _, train := range s.line.Trains {
		for i := range train.Record.Wagons {
			reach = max(reach, reachOf(&train.Record.Wagons[i], train.Config.HangOffset))
		}
	}

	isNear := map[*ride.Track]bool{}
	var beams []*beam
	step := max(beamLength, track.Curve.Length()/mostBeams)
	for distance := range (sweep{to: track.Curve.Length()}).places(step) {
		radius := reach + step/2
		beams = s.beams().AppendNear(beams[:0], solid.Around(track.Curve.PositionAt(distance), radius))
		if !s.afford(len(beams)) {
			break
		}
		for _, near := range beams {
			// The corners of the boxes reach further than their spheres, and a bend takes more rail than its chord.
			if !near.isWithin(track, distance, 3*(radius+near.length)) {
				isNear[near.track] = true
			}
		}
	}

	for _, other := range s.line.Tracks {
		if isNear[other] {
			tracks = append(tracks, other)
		}
	}
	return tracks
}

// mover is a train whose wagons can be laid out at any time.
type mover struct {
	run      *traffic.Run
	cars     []car
	topSpeed float64
	// radius bounds how far any part of it is from the rail at its middle.
	radius float64
}

func (s *survey) moversOn(track *ride.Track) (movers []*mover) {
	for _, run := range s.standingOn(track) {
		movers = append(movers, newMover(run))
	}
	return movers
}

func newMover(run *traffic.Run) *mover {
	m := &mover{run: run, cars: carsOf(run.Train)}
	for i := range m.cars {
		m.radius = max(m.radius, run.Train.Length/2+reachOf(&m.cars[i].Wagon, run.Train.Config.HangOffset))
	}
	for _, leg := range run.Legs {
		for _, phase := range leg.Phases {
			m.topSpeed = max(m.topSpeed, phase.From, phase.To)
		}
	}
	return m
}

func (m *mover) centerAt(place traffic.Place) spline.Vec3 {
	return m.run.Train.Track.Curve.PositionAt(place.Low + m.run.Train.Length/2)
}

func (m *mover) hullsAt(place traffic.Place) []hull {
	hulls := make([]hull, len(m.cars))
	for i := range m.cars {
		wagon := &m.cars[i]
		standing := stanceAt(m.run.Train.Track.Curve, place.Low+wagon.middle, wagon.Length)
		hulls[i] = standing.hull(&wagon.Wagon, m.run.Train.Config.HangOffset, upright)
	}
	return hulls
}

// encounter is two trains that may come near each other.
type encounter [2]*mover

// watch skips ahead by as long as the two need to close the room between them, until they touch or its budget is spent.
func (e *encounter) watch(poses float64) (time, distance float64, meets bool) {
	a, b := e[0], e[1]
	for until := horizon(a.run, b.run); time <= until && poses > 0; poses-- {
		placeOfA, placeOfB := a.run.At(time), b.run.At(time)
		room := a.centerAt(placeOfA).Sub(b.centerAt(placeOfB)).Length() - a.radius - b.radius
		if room < closingStep {
			poses -= float64(len(a.cars) * len(b.cars))
			if wagon := firstTouching(a.hullsAt(placeOfA), b.hullsAt(placeOfB)); wagon >= 0 {
				return time, placeOfA.Low + a.cars[wagon].middle, true
			}
		}

		bothStandUntil := math.Min(placeOfA.Departure, placeOfB.Departure)
		time = bothStandUntil + max(room, closingStep)/(a.topSpeed+b.topSpeed)
	}
	return 0, 0, false
}

// firstTouching returns the index of the first of some hulls that overlaps one of the others, or −1.
func firstTouching(hulls, others []hull) int {
	for i := range hulls {
		bounds := hulls[i].solid().Bounds()
		for j := range others {
			if other := others[j].solid(); bounds.Meets(other.Bounds()) && solid.Depth(hulls[i].solid(), other) > contact {
				return i
			}
		}
	}
	return -1
}

package check

import (
	"math"

	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/internal/solid"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

// contact is the overlap, in cm, under which a body merely touches something.
const contact = 1

// usualLeans is upright, and one lean to each side.
const usualLeans = 3

func checkClearance(s *survey, track *ride.Track) {
	for _, run := range s.distinct(track) {
		cars := carsOf(run.Train)
		sweeps := sweepsOf(run, cars, 0, func(i int) [3]float64 { return [3]float64{cars[i].Length, cars[i].Width, cars[i].Height} })
		leans := leansOf(run.Train)
		// A wide sway takes many bodies at each place, so it gets fewer places.
		effort := max(float64(len(leans))/usualLeans, 1)
		p := &passage{survey: s, train: run.Train, leans: leans, step: s.stepOver(effort * lengthOf(sweeps))}

		for _, along := range sweeps {
			p.wagon = &cars[along.first].Wagon
			for middle := range along.places(p.step) {
				if s.stopped() {
					return
				}
				p.checkAt(middle)
			}
		}
	}
}

// passage moves a wagon's swaying body along its track.
type passage struct {
	*survey
	train *ride.Train
	leans []lean
	step  float64

	wagon *layout.Wagon
	// Where it is now.
	middle float64
	hulls  []hull
	// What lies within the box that was last searched, which serves for several steps.
	searched   solid.Box
	nearBlocks []*block
	nearBeams  []*beam
}

func (p *passage) checkAt(middle float64) {
	standing := stanceAt(p.train.Track.Curve, middle, p.wagon.Length)
	p.middle, p.hulls = middle, p.hulls[:0]
	for _, by := range p.leans {
		p.hulls = append(p.hulls, standing.hull(p.wagon, p.train.Config.HangOffset, by))
	}
	bounds := p.hulls[0].solid().Bounds()
	for i := range p.hulls[1:] {
		bounds = bounds.Union(p.hulls[i+1].solid().Bounds())
	}

	if !p.source.HideGround {
		p.hit(-bounds.Low.Z, "ground", "", "the ground")
	}
	p.checkOwnBeam(&standing)
	if p.isOvercrowded() {
		return
	}

	if !p.searched.Holds(bounds) {
		p.searched = bounds.Grown(beamLength)
		p.nearBlocks = p.blocks().AppendNear(p.nearBlocks[:0], p.searched)
		p.nearBeams = p.beams().AppendNear(p.nearBeams[:0], p.searched)
	}
	if p.afford(len(p.nearBlocks) + len(p.nearBeams)) {
		p.checkBlocks(bounds)
		p.checkOtherBeams(bounds)
	}
}

func (p *passage) checkBlocks(bounds solid.Box) {
	for _, near := range p.nearBlocks {
		if near.bounds.Meets(bounds) {
			p.hit(p.depthIn(near.solid), "block ", near.record.ID, near.record.Name)
		}
	}
}

// checkOwnBeam finds where a steep slope or a dip brings the beam down on the roof of a wagon that hangs from it.
func (p *passage) checkOwnBeam(s *stance) {
	headroom := p.train.Config.HangOffset - p.wagon.Height
	depth := depthOf(p.train.Track)
	if headroom < depth {
		return // It is built round its beam, or stands on it.
	}

	roof := p.hulls[0].center.Add(p.hulls[0].arms[2])
	overMiddle := p.train.Track.Curve.PositionAt(p.middle).Sub(roof).Dot(s.up)
	overEnds := s.pivot.Sub(roof).Dot(s.up)
	p.hit(depth-min(overMiddle, overEnds), "track ", p.train.Track.ID, "its own rail")
}

func (p *passage) checkOtherBeams(bounds solid.Box) {
	track := p.train.Track
	// Within this way along the rail, it is the rail that the wagon rides.
	own := reachOf(p.wagon, p.train.Config.HangOffset)

	for _, near := range p.nearBeams {
		if !near.bounds.Meets(bounds) || near.isWithin(track, p.middle, own) {
			continue
		}
		for i := range beamPieces {
			middle, length := near.piece(i)
			if near.track == track && math.Abs(track.Curve.Span(p.middle, middle)) < own+length/2 {
				continue
			}

			piece := near.solid(i)
			if !piece.Bounds().Meets(bounds) {
				continue
			}

			name := "another pass of its rail"
			if near.track != track {
				name = "the rail of " + near.track.Name
			}
			p.hit(p.depthIn(piece), "track ", near.track.ID, name)
		}
	}
}

func (p *passage) depthIn(obstacle solid.Solid) float64 {
	p.overlapWork += len(p.hulls) * len(obstacle.Arms) * len(obstacle.Arms)
	depth := 0.0
	for i := range p.hulls {
		depth = max(depth, solid.Depth(p.hulls[i].solid(), obstacle))
	}
	return depth
}

func (p *passage) hit(depth float64, kind, id, name string) {
	if depth > contact {
		sample := breach{Measure: measure(depth, 0, schema.Length), train: p.train, detail: name}
		p.add(topic{Clearance, kind + id}, sample.around(p.train.Track.Curve, p.middle, p.step))
	}
}

package check

import (
	"math"

	"github.com/monorail/monorail/editor/internal/solid"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

const (
	// The rail's cross-section, in cm, as the editor draws it. The spline runs along the middle of its top.
	beamWidth, beamDepth = 80, 85

	// beamLength is how much rail, in cm, is indexed as one, unless that would make more than maxBeams.
	beamLength = 1000
	maxBeams   = 100_000
	// tubeLength is the same for a grind rail, which bends far more tightly.
	tubeLength = 200
	// beamPieces is how many straight pieces stand for a beam.
	beamPieces = 4
)

// Each obstacle that a search finds beyond freeObstacles counts against maxExtraObstacles. Only a
// wagon or a station as large as the whole line comes near that limit.
const freeObstacles, maxExtraObstacles = 64, 500_000

// maxOverlapWork bounds the exact tests of a body against an obstacle, each counted as the square of the obstacle's arms.
// Only hundreds of kilometres of rail that all but touch another come near it.
const maxOverlapWork = 20_000_000

// spendBudget counts some obstacles that are about to be tested, and says whether the check is still within its budget.
func (c *checker) spendBudget(obstacles int) bool {
	c.extraObstacles += max(obstacles-freeObstacles, 0)
	return !c.isOverBudget()
}

func (c *checker) isOverBudget() bool {
	return c.extraObstacles > maxExtraObstacles || c.overlapWork > maxOverlapWork
}

// block is a block of the layout, as a solid.
type block struct {
	record *layout.Block
	solid  solid.Solid
	bounds spline.Box
}

func (b *block) Bounds() spline.Box {
	return b.bounds
}

func indexBlocks(source *layout.Layout) *solid.Index[*block] {
	blocks := make([]*block, len(source.Blocks))
	for i := range source.Blocks {
		record := &source.Blocks[i]
		sin, cos := math.Sincos(record.Yaw * math.Pi / 180)
		x := spline.Vec3{X: cos, Y: sin}.Scale(record.Size.X / 2)
		y := spline.Vec3{X: -sin, Y: cos}.Scale(record.Size.Y / 2)
		z := spline.Vec3{Z: record.Size.Z / 2}

		shape := solid.Solid{Center: record.Position.Add(z), Arms: []spline.Vec3{x, y, z}}
		if record.Shape == "cylinder" {
			shape = solid.Cylinder(shape.Center, x, y, z)
		}
		blocks[i] = &block{record: record, solid: shape, bounds: shape.Bounds()}
	}
	return solid.NewIndex(blocks)
}

// beam is a stretch of rail.
type beam struct {
	track        *ride.Track
	from, length float64
	bounds       spline.Box
}

func (b *beam) Bounds() spline.Box {
	return b.bounds
}

func indexBeams(line *ride.Line) *solid.Index[*beam] {
	total := 0.0
	for _, track := range line.Tracks {
		total += track.Curve.Length()
	}

	var beams []*beam
	for _, track := range line.Tracks {
		longest, girth := float64(beamLength), float64(beamWidth+beamDepth)
		if track.Grinds() {
			longest, girth = tubeLength, track.TubeRadius
		}
		count := math.Ceil(track.Curve.Length() / max(longest, total/maxBeams))
		length := track.Curve.Length() / count
		for i := range int(count) {
			from := float64(i) * length
			bounds := spline.BoxOf(track.Curve.PositionAt(from + length/2)).Grown(length/2 + girth)
			beams = append(beams, &beam{track: track, from: from, length: length, bounds: bounds})
		}
	}
	return solid.NewIndex(beams)
}

// piece returns the middle distance and the length of one of the beam's straight pieces.
func (b *beam) piece(i int) (middle, length float64) {
	length = b.length / beamPieces
	return b.from + (float64(i)+0.5)*length, length
}

// solid returns one of its pieces: a box, or a cylinder of a grind rail.
func (b *beam) solid(i int) solid.Solid {
	middle, length := b.piece(i)
	s := wagonFrameAt(b.track.Curve, middle, length)
	along := s.forward.Scale(length / 2)
	if b.track.Grinds() {
		return solid.Cylinder(s.pivot, s.right.Scale(b.track.TubeRadius), s.up.Scale(b.track.TubeRadius), along)
	}
	down := s.up.Scale(-beamDepth / 2.0)
	return solid.Solid{Center: s.pivot.Add(down), Arms: []spline.Vec3{along, s.right.Scale(beamWidth / 2), down}}
}

// depthOf returns how far a track's rail reaches below its spline.
func depthOf(track *ride.Track) float64 {
	if track.Grinds() {
		return track.TubeRadius
	}
	return beamDepth
}

// isWithin says whether all of the beam lies within some way along the rail from a distance on a track.
func (b *beam) isWithin(track *ride.Track, distance, way float64) bool {
	return b.track == track && math.Abs(track.Curve.Span(distance, b.from+b.length/2))+b.length/2 <= way
}

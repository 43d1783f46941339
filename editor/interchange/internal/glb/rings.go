package glb

import (
	"math"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// What may lie between two rings of the beam, at a coarseness of 1.
const (
	maxSag      = 1       // in cm, of the curve from the chord
	maxTurn     = 5       // in degrees
	longestStep = 100_000 // in cm
)

const (
	// maxRings is for all tracks together. It leaves room for two on every segment of a full layout.
	maxRings = 250_000
	// shortestStep, in cm, ends the halving at a cusp, where the turn never shrinks.
	shortestStep = 2
	// minKink is the turn, in degrees, from which the segments at a point each get a ring there.
	minKink = 0.5
	// minSegment is the length, in cm, under which a segment is not drawn.
	minSegment = 0.001
)

// ring is where the beam has a cross-section.
type ring struct {
	frame
	t, roll float64
}

// ringPlacer places rings by halving each segment until its parts are straight enough.
type ringPlacer struct {
	coarseness float64
	// left is how many more rings there is room for.
	left    int
	track   *ride.Track
	segment int
	frames  []frame
}

// ringsOf returns the frames of each track's beam, at the least coarseness of 1, 2, 4 and so on at which they fit.
func ringsOf(tracks []*ride.Track) (frames [][]frame, coarseness float64) {
	frames = make([][]frame, len(tracks))
	for coarseness = 1; ; coarseness *= 2 {
		placer := ringPlacer{coarseness: coarseness, left: maxRings}
		for i, track := range tracks {
			frames[i] = placer.along(track)
		}
		if placer.left > 0 {
			return frames, coarseness
		}
	}
}

func (r *ringPlacer) along(track *ride.Track) []frame {
	r.track, r.frames = track, nil
	curve := track.Curve
	for r.segment = 0; r.segment < curve.Segments() && r.left > 0; r.segment++ {
		if curve.KnotDistance(r.segment+1)-curve.KnotDistance(r.segment) < minSegment {
			continue
		}
		start := r.ringAt(0)
		r.join(start.frame)
		r.divide(start, r.ringAt(0.5), r.ringAt(1))
	}
	if curve.Closed() && len(r.frames) > 0 {
		r.join(r.frames[0])
	}
	return r.frames
}

// join keeps the first ring of a segment, unless the last ring of the one before will do.
func (r *ringPlacer) join(start frame) {
	if len(r.frames) == 0 || r.frames[len(r.frames)-1].turnTo(start) > minKink {
		r.keep(start)
	}
}

// divide keeps the rings that are needed after one, up to and including another.
func (r *ringPlacer) divide(from, middle, to ring) {
	early, late := r.ringAt((from.t+middle.t)/2), r.ringAt((middle.t+to.t)/2)
	if r.left <= 0 || r.isOneStep(from, early, middle, late, to) {
		r.keep(to.frame)
		return
	}
	r.divide(from, early, middle)
	r.divide(middle, late, to)
}

// isOneStep says whether the first and last of some rings can stand for them all.
func (r *ringPlacer) isOneStep(rings ...ring) bool {
	from, to := rings[0], rings[len(rings)-1]
	length, sag := 0.0, 0.0
	turn := math.Abs(to.roll - from.roll) // The frames alone would hide whole turns.
	for i, next := range rings[1:] {
		length += next.position.Sub(rings[i].position).Length()
		sag = max(sag, distanceToChord(next.position, from.position, to.position))
		turn = max(turn, from.turnTo(next.frame))
	}

	// Sag goes with the square of a step's length, so each limit gives about half the rings at twice the coarseness.
	straightEnough := sag <= maxSag*r.coarseness*r.coarseness && turn <= maxTurn*r.coarseness
	return length <= shortestStep || straightEnough && length <= longestStep*r.coarseness
}

func (r *ringPlacer) keep(kept frame) {
	r.frames = append(r.frames, kept)
	r.left--
}

// ringAt eases the roll from one point's to the next one's, as the editor does.
func (r *ringPlacer) ringAt(t float64) ring {
	curve, points := r.track.Curve, r.track.Points
	place := spline.Place{Segment: r.segment, T: t}
	from, to := points[r.segment].Roll, points[(r.segment+1)%len(points)].Roll
	roll := from + (to-from)*t*t*(3-2*t)
	if r.track.Grinds() {
		at := r.track.GrindSectionOf(place)
		return ring{frame: frame{position: at.Position, forward: at.Forward, right: at.Right, up: at.Up}, t: t, roll: roll}
	}

	spot := curve.FrameOf(place)
	forward := spot.Tangent
	heading, level := forward.Level()
	if !level {
		heading = curve.HeadingAt(curve.DistanceOf(place))
	}
	if forward == (spline.Vec3{}) {
		forward = heading
	}
	return ring{frame: pitchedFrame(spot.Position, forward, heading).rolled(roll), t: t, roll: roll}
}

func distanceToChord(spot, from, to spline.Vec3) float64 {
	chord, offset := to.Sub(from), spot.Sub(from)
	share := 0.0
	if squared := chord.Dot(chord); squared > 0 {
		share = min(max(offset.Dot(chord)/squared, 0), 1)
	}
	return offset.Sub(chord.Scale(share)).Length()
}

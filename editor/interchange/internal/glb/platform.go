package glb

import (
	"math"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// A platform's sizes, in centimetres.
const (
	deckWidth   = 420.0
	deckDepth   = 35.0
	edgeWidth   = 30.0
	doorGap     = 15.0
	roofWidth   = 330.0
	roofDepth   = 14.0
	headroom    = 40.0
	fenceHeight = 105.0
	fenceWidth  = 8.0
	postWidth   = 20.0
	legWidth    = 45.0
	sliceLength = 200.0
	postSpacing = 800.0
)

// The more stations there are, the simpler each platform is.
const (
	slicesInLayout       = 20_000
	minSlices            = 4
	maxSlices            = 120
	maxFurnishedStations = 1000
)

// sidesOf has the signs of Y, in a frame along the rail, for each value of a station's platformSide.
var sidesOf = map[string][]float64{"left": {-1}, "right": {1}, "both": {-1, 1}}

type platformDetail struct {
	// slices is the most parts that a platform's length is cut into.
	slices int
	// furnished platforms have more than a deck.
	furnished bool
}

func platformDetailFor(stations int) platformDetail {
	share := slicesInLayout / max(stations, 1)
	return platformDetail{slices: min(max(share, minSlices), maxSlices), furnished: stations <= maxFurnishedStations}
}

// platform is a station's deck and roof, along a stretch of the rail.
type platform struct {
	curve        *spline.Curve
	from, length float64
	sides        []float64
	room         gauge
	detail       platformDetail
}

// platformOf centres a platform on its station, and slides it in so as to stay within the rail's ends.
func platformOf(station *ride.Station, curve *spline.Curve, room gauge, detail platformDetail) platform {
	length := min(station.Record.PlatformLength, curve.Length())
	from := station.Platform - length/2
	if !curve.Closed() {
		from = min(max(from, 0), curve.Length()-length)
	}
	sides := sidesOf[station.Record.PlatformSide]
	return platform{curve: curve, from: from, length: length, sides: sides, room: room, detail: detail}
}

// floorAt returns the frame under the rail, level with the wagons' floors, at a share of the way along.
func (p platform) floorAt(share float64) frame {
	floor := levelFrameAt(p.curve, p.from+share*p.length)
	floor.position.Z -= p.room.hangOffset
	return floor
}

// floorsEvery returns frames from one share of the way to another, about a spacing apart.
func (p platform) floorsEvery(spacing, first, last float64) []frame {
	parts := min(max(int(math.Round(p.length/spacing)), 1), p.detail.slices)
	floors := make([]frame, parts+1)
	for i := range floors {
		floors[i] = p.floorAt(first + (last-first)*float64(i)/float64(parts))
	}
	return floors
}

func (p platform) build(origin frame) *shape {
	built := &shape{origin: origin}
	floors := p.floorsEvery(sliceLength, 0, 1)
	inner := p.room.width/2 + doorGap
	outer := inner + deckWidth
	roofHeight := p.room.height + headroom

	for _, side := range p.sides {
		if !p.detail.furnished {
			built.bar(rectangle(deckPaint, side*(inner+deckWidth/2), -deckDepth/2, deckWidth, deckDepth), floors)
			continue
		}

		// The deck begins where the edge ends, so that their end faces do not flicker through each other.
		built.bar(rectangle(edgePaint, side*(inner+edgeWidth/2), -deckDepth/2, edgeWidth, deckDepth), floors)
		built.bar(rectangle(deckPaint, side*(inner+edgeWidth+outer)/2, -deckDepth/2, deckWidth-edgeWidth, deckDepth), floors)
		built.bar(rectangle(roofPaint, side*(outer-roofWidth/2+20), roofHeight, roofWidth, roofDepth), floors)
		built.bar(rectangle(postPaint, side*(outer-10), fenceHeight, fenceWidth, fenceWidth), floors)

		for _, floor := range p.floorsEvery(postSpacing, 0.02, 0.98) {
			post := spline.Vec3{X: postWidth, Y: postWidth, Z: roofHeight}
			built.box(postPaint, floor, spline.Vec3{Y: side * (outer - 25)}, post)

			aboveGround := floor.position.Z
			leg := spline.Vec3{X: legWidth, Y: legWidth, Z: aboveGround - deckDepth/2}
			built.box(postPaint, floor, spline.Vec3{Y: side * (inner + 0.6*deckWidth), Z: -aboveGround}, leg)
		}
	}
	return built
}

package web

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// In the picture's own units.
const (
	planWidth  = 320
	planHeight = 160
	planMargin = 22
)

// These keep the picture of a huge layout small.
const (
	planSamples = 2000
	planMarks   = 300
)

// plan is a layout seen from above, with X to the right and Y down.
type plan struct {
	rails    []string
	stations []planSpot
	blocks   []planBlock
}

type planSpot struct {
	x, y float64
}

type planBlock struct {
	x, y, width, height, radius float64
	transform                   string
}

// Plan draws a layout from above, as a small SVG picture.
func Plan(source *layout.Layout) templ.Component {
	line := ride.Bake(source)
	rails := make([][]spline.Vec3, len(line.Tracks))
	for i, track := range line.Tracks {
		rails[i] = sampleRail(track, planSamples/len(line.Tracks))
	}
	view := fitPlan(rails)

	var picture plan
	for i, track := range line.Tracks {
		var points strings.Builder
		for _, position := range rails[i] {
			spot := view.spot(position)
			fmt.Fprintf(&points, "%g,%g ", spot.x, spot.y)
		}
		picture.rails = append(picture.rails, points.String())
		for _, station := range track.Stations[:min(len(track.Stations), planMarks-len(picture.stations))] {
			picture.stations = append(picture.stations, view.spot(station.RailPoint))
		}
	}
	for _, block := range source.Blocks[:min(len(source.Blocks), planMarks)] {
		picture.blocks = append(picture.blocks, view.block(block))
	}
	return planPicture(picture)
}

func sampleRail(track *ride.Track, budget int) []spline.Vec3 {
	if len(track.Points) == 0 {
		return nil
	}

	const samplesPerSegment = 12
	curve := track.Curve
	steps := max(min(curve.Segments()*samplesPerSegment, budget), 1)
	positions := make([]spline.Vec3, steps+1)
	for i := range positions {
		positions[i] = curve.PositionAt(curve.Length() * float64(i) / float64(steps))
	}
	return positions
}

// planView maps the world to the picture.
type planView struct {
	middle spline.Vec3
	scale  float64
}

func fitPlan(rails [][]spline.Vec3) planView {
	const closest = 0.02 // picture units to a centimetre
	positions := slices.Concat(rails...)
	if len(positions) == 0 {
		return planView{scale: closest}
	}
	box := spline.BoxOf(positions...)
	size := box.High.Sub(box.Low)
	scale := min((planWidth-2*planMargin)/size.X, (planHeight-2*planMargin)/size.Y, closest)
	return planView{middle: box.Low.Add(size.Scale(0.5)), scale: scale}
}

func (v planView) spot(position spline.Vec3) planSpot {
	offset := position.Sub(v.middle).Scale(v.scale)
	return planSpot{x: tenths(offset.X + planWidth/2), y: tenths(offset.Y + planHeight/2)}
}

func (v planView) block(block layout.Block) planBlock {
	spot, size := v.spot(block.Position), block.Size.Scale(v.scale)
	drawn := planBlock{
		x: tenths(-size.X / 2), y: tenths(-size.Y / 2), width: tenths(size.X), height: tenths(size.Y),
		transform: fmt.Sprintf("translate(%g %g) rotate(%g)", spot.x, spot.y, block.Yaw),
	}
	if block.Shape == "cylinder" {
		drawn.radius = max(drawn.width, drawn.height)
	}
	return drawn
}

func tenths(value float64) float64 {
	return math.Round(value*10) / 10
}

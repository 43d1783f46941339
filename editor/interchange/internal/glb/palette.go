package glb

import (
	"math"
	"strconv"
	"strings"
)

// paint is a material, with its colour as sRGB #rrggbb.
type paint struct {
	name, color string
	roughness   float64
}

// The colours are those of web/src/render/scene/palette.ts.
var (
	railTopPaint  = paint{"Rail top", "#45cde6", 0.6}
	railSidePaint = paint{"Rail side", "#2b323c", 0.6}
	tubeTopPaint  = paint{"Grind rail top", "#ff9bd8", 0.6}
	tubeSidePaint = paint{"Grind rail side", "#8c2f7c", 0.6}
	deckPaint     = paint{"Platform deck", "#e3e6ea", 0.9}
	edgePaint     = paint{"Platform edge", "#4b5563", 0.9}
	postPaint     = paint{"Platform frame", "#d0d5dc", 0.7}
	roofPaint     = paint{"Platform roof", "#aab4c2", 0.7}
	shellPaint    = paint{"Wagon shell", "#f6f7f9", 0.5}
	glassPaint    = paint{"Wagon glass", "#161d27", 0.2}
	gearPaint     = paint{"Wagon gear", "#333a45", 0.8}
)

func liveryPaint(color string) paint {
	return paint{"Livery " + color, color, 0.5}
}

// materialOf returns the index of a paint's material, which it adds on first use.
func (f *file) materialOf(p paint) int {
	if index, known := f.materials[p]; known {
		return index
	}

	// A valid layout has only colours that parse.
	rgb, _ := strconv.ParseUint(strings.TrimPrefix(p.color, "#"), 16, 24)
	color := [4]float64{linear(uint8(rgb >> 16)), linear(uint8(rgb >> 8)), linear(uint8(rgb)), 1}

	f.materials[p] = len(f.Materials)
	f.Materials = append(f.Materials, material{Name: p.name, Finish: finish{Color: color, Roughness: p.roughness}})
	return f.materials[p]
}

// linear undoes sRGB's curve, since glTF's colour factors are amounts of light.
func linear(level uint8) float64 {
	share := float64(level) / math.MaxUint8
	if share <= 0.04045 {
		return share / 12.92
	}
	return math.Pow((share+0.055)/1.055, 2.4)
}

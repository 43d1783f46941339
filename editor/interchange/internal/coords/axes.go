// Package coords converts between a layout's coordinates and those of other programs.
package coords

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/spline"
)

// Axes is a file's unit, its up axis and its handedness. In a request, any of them may be empty.
type Axes struct {
	Units string `json:"units,omitempty"`
	Up    string `json:"up,omitempty"`
	Hand  string `json:"hand,omitempty"`
}

// The axes of the programs that files come from.
var (
	Unreal  = Axes{"cm", "z", "left"}
	Blender = Axes{"m", "z", "right"}
	Godot   = Axes{"m", "y", "right"}
	Unity   = Axes{"m", "y", "left"}
)

var units = map[string]struct {
	name        string
	centimetres float64
}{
	"mm": {"millimetres", 0.1},
	"cm": {"centimetres", 1},
	"m":  {"metres", 100},
	"km": {"kilometres", 100_000},
	"in": {"inches", 2.54},
	"ft": {"feet", 30.48},
}

// IsUnit says whether a symbol is that of a length.
func IsUnit(symbol string) bool {
	_, known := units[symbol]
	return known
}

// Checked returns requested axes in lower case, or says what is wrong with them.
func (a Axes) Checked() (Axes, error) {
	a = Axes{strings.ToLower(a.Units), strings.ToLower(a.Up), strings.ToLower(a.Hand)}
	return a, cmp.Or(
		checkChoice("units", a.Units, slices.Sorted(maps.Keys(units))...),
		checkChoice("up", a.Up, "y", "z"),
		checkChoice("hand", a.Hand, "left", "right"),
	)
}

func checkChoice(place, choice string, choices ...string) error {
	if choice == "" || slices.Contains(choices, choice) {
		return nil
	}
	return fault.Invalid.At(place, "needs one of %s, not %.40q", strings.Join(choices, ", "), choice)
}

// Or fills in the empty fields from other axes.
func (a Axes) Or(usual Axes) Axes {
	return Axes{cmp.Or(a.Units, usual.Units), cmp.Or(a.Up, usual.Up), cmp.Or(a.Hand, usual.Hand)}
}

// String gives such as "metres, Y up, right-handed".
func (a Axes) String() string {
	return fmt.Sprintf("%s, %s up, %s-handed", units[a.Units].name, strings.ToUpper(a.Up), a.Hand)
}

// Size returns the centimetres in a unit.
func (a Axes) Size() float64 {
	return units[a.Units].centimetres
}

// In returns a file's position or tangent in a layout's coordinates.
func (a Axes) In(v spline.Vec3) spline.Vec3 {
	return a.Turn(v).Scale(a.Size())
}

// Out is the inverse of [Axes.In].
func (a Axes) Out(v spline.Vec3) spline.Vec3 {
	return a.Turn(v).Scale(1 / a.Size())
}

// Turn converts a direction, in or out: each of these is its own inverse.
func (a Axes) Turn(v spline.Vec3) spline.Vec3 {
	switch {
	case a.Up == "z" && a.Hand == "right":
		return spline.Vec3{X: v.X, Y: -v.Y, Z: v.Z}
	case a.Up == "y" && a.Hand == "right":
		return spline.Vec3{X: v.X, Y: v.Z, Z: v.Y}
	case a.Up == "y":
		return spline.Vec3{X: -v.X, Y: v.Z, Z: v.Y}
	default:
		return v
	}
}

package layout

import (
	"fmt"
	"slices"

	"github.com/monorail/monorail/editor/spline"
)

// Point is a spot that a track passes through. Its id is unique within the track.
// An edit of one copies all of its track's, so its choices take a byte each, and are words only in JSON.
type Point struct {
	ID       string       `json:"id"`
	Order    float64      `json:"order"`
	Position spline.Vec3  `json:"position"`
	Type     PointType    `json:"type"`
	Handles  Handles      `json:"handles,omitzero"`
	Arrive   *spline.Vec3 `json:"arrive,omitempty"`
	Leave    *spline.Vec3 `json:"leave,omitempty"`
	Roll     float64      `json:"roll"`
}

// PointType is how a point gets its tangents.
type PointType uint8

// The types of point.
const (
	PointCurve PointType = iota
	PointLinear
	PointCustom
)

var pointTypeWords = []string{"curve", "linear", "custom"}

func (t PointType) String() string {
	return pointTypeWords[t]
}

// MarshalText returns its word in a file.
func (t PointType) MarshalText() ([]byte, error) {
	return []byte(t.String()), nil
}

// UnmarshalText reads that word.
func (t *PointType) UnmarshalText(word []byte) error {
	return choose(t, pointTypeWords, word)
}

// Handles is how the editor ties a custom point's two handles. The ride ignores it.
type Handles uint8

// The ways to tie them.
const (
	HandlesUnset Handles = iota
	HandlesMirrored
	HandlesAligned
	HandlesBroken
)

var handlesWords = []string{"", "mirrored", "aligned", "broken"}

func (h Handles) String() string {
	return handlesWords[h]
}

// MarshalText returns its word in a file.
func (h Handles) MarshalText() ([]byte, error) {
	return []byte(h.String()), nil
}

// UnmarshalText reads that word.
func (h *Handles) UnmarshalText(word []byte) error {
	return choose(h, handlesWords, word)
}

func choose[T ~uint8](choice *T, words []string, word []byte) error {
	i := slices.Index(words, string(word))
	if i < 0 {
		return fmt.Errorf("%q is not one of %q", word, words)
	}
	*choice = T(i)
	return nil
}

package protocol

import (
	"time"

	"github.com/monorail/monorail/editor"
)

// History is a page of a layout's past, the latest moment first.
type History struct {
	Moments []Moment `json:"moments"`
	// More says that there are moments before the last of these.
	More bool `json:"more"`
}

// Moment is a revision that a layout can be taken back to, and what led to it.
type Moment struct {
	Revision int64     `json:"revision"`
	Time     time.Time `json:"time"`
	Name     string    `json:"name,omitempty"`
	editor.Summary
}

// MomentNamed follows the naming of a moment. An empty name takes one away.
type MomentNamed struct {
	Revision int64  `json:"revision"`
	Name     string `json:"name"`
}

// Type implements [Message].
func (MomentNamed) Type() string { return "named" }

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
	Summary
}

// Summary says who changed what.
type Summary struct {
	Label   string          `json:"label"`
	Action  string          `json:"action,omitempty"`
	Authors []editor.Author `json:"authors,omitempty"`
	// Steps is above 1 where old history has been thinned, and 0 for the layout's creation.
	Steps int `json:"steps"`
	// Records is how many changed, and Touched has the first few.
	Records int       `json:"records"`
	Touched []Touched `json:"touched,omitempty"`
}

// Touched is a record that changed. It has a Name if the change made, renamed or deleted it.
type Touched struct {
	editor.Key
	Name string `json:"name,omitempty"`
}

// MomentNamed follows the naming of a moment. An empty name takes one away.
type MomentNamed struct {
	Revision int64  `json:"revision"`
	Name     string `json:"name"`
}

// Type implements [Message].
func (MomentNamed) Type() string { return "named" }

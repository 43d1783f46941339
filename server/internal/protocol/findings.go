package protocol

import (
	"github.com/monorail/monorail/editor/fix"
	"github.com/monorail/monorail/editor/review"
)

// Findings is what the checks found in a revision.
type Findings struct {
	Revision int64 `json:"revision"`
	review.Report
}

// Type implements [Message].
func (Findings) Type() string { return "findings" }

// Fixes are the edits that clear one finding of a revision.
type Fixes struct {
	Revision int64     `json:"revision"`
	Fixes    []fix.Fix `json:"fixes"`
}

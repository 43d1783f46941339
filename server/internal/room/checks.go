package room

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/check"
	"github.com/monorail/monorail/server/internal/protocol"
)

const (
	// leastRest is the shortest time between two checks. The rest is never shorter than the check
	// before it either, so a long drag costs at most half a core.
	leastRest = 100 * time.Millisecond
	// grace is how long a check may go on once the layout has changed. Ending it at once would starve a drag of
	// findings, and never ending it would keep them waiting for a layout that is gone.
	grace = 2 * time.Second
	// maxChecks is how many rooms are checked at once, which bounds the memory of their runs.
	maxChecks = 2
)

// checker finds what is wrong with a layout.
type checker func(context.Context, *editor.Document) (*check.Report, error)

// newChecker returns one for all rooms to share.
func newChecker() checker {
	running := semaphore.NewWeighted(maxChecks)
	return func(ctx context.Context, document *editor.Document) (*check.Report, error) {
		if err := running.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer running.Release(1)
		return check.Layout(ctx, document.Layout, document.Line)
	}
}

// checks runs a room's checks one at a time, on a goroutine of their own. A document never changes, so they need no lock.
type checks struct {
	check checker

	// The rest belongs to the room's goroutine.
	document *editor.Document // of the last check to start
	latest   []byte           // the message of the last to end
	// abandon is set from the start of a check until the end of the rest after it.
	abandon  context.CancelFunc
	deadline *time.Timer
}

// checkIfDue starts a check if the layout has changed and someone wants to know.
func (r *room) checkIfDue() {
	c := &r.checks
	switch {
	case c.document == r.document:
	case c.abandon != nil && c.deadline == nil:
		c.deadline = time.AfterFunc(grace, c.abandon)
	case c.abandon == nil && slices.ContainsFunc(r.viewers, (*Viewer).wantsFindings):
		var ctx context.Context
		ctx, c.abandon = context.WithCancel(r.life)
		c.document = r.document
		document, revision := r.document, r.revision
		r.background.Go(func() { r.runCheck(ctx, document, revision) })
	}
}

// runCheck has nothing to do about a room that has closed, so it ignores the errors that say so.
func (r *room) runCheck(ctx context.Context, document *editor.Document, revision int64) {
	started := time.Now()
	if message := r.findingsOf(ctx, document, revision); message != nil {
		_ = r.do(func() { r.tellFindings(message) })
	}

	select {
	case <-time.After(max(time.Since(started), leastRest)):
	case <-ctx.Done():
	}
	_ = r.do(r.checks.end)
}

// findingsOf returns nil for a check that was abandoned or failed. That is no reason to close the room.
func (r *room) findingsOf(ctx context.Context, document *editor.Document, revision int64) []byte {
	defer func() {
		if cause := recover(); cause != nil {
			r.metrics.ReportPanic(r.log, "check panicked", cause)
		}
	}()
	report, err := r.checks.check(ctx, document)
	if err != nil {
		return nil
	}
	return protocol.Encode(protocol.Findings{Revision: revision, Report: *report})
}

func (r *room) tellFindings(message []byte) {
	r.checks.latest = message
	for _, viewer := range r.viewers {
		r.checks.tell(viewer)
	}
}

func (c *checks) tell(viewer *Viewer) {
	if viewer.wantsFindings() && c.latest != nil {
		viewer.enqueue(c.latest)
	}
}

func (c *checks) end() {
	c.abandon()
	if c.deadline != nil {
		c.deadline.Stop()
	}
	c.abandon, c.deadline = nil, nil
}

func (v *Viewer) wantsFindings() bool {
	return v.options.Findings
}

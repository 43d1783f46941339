package fix

import (
	"context"
	"math"
	"slices"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/check"
	"github.com/monorail/monorail/editor/spline"
)

// outcome is what an edit does to the other findings on the track.
type outcome struct {
	clears int
	causes []check.Finding
	// isWorse says that it trades a warning for an error.
	isWorse bool
	// remains counts the errors that it leaves on the same stretch.
	remains int
}

// try checks the finding's own rule first, which is quicker, and is as far as most attempts get.
func (t *target) try(ctx context.Context, edited *editor.Document) (result outcome, cleared bool) {
	curve := edited.Line.Track(t.Track).Curve
	c := comparison{curve: curve, drift: math.Abs(curve.Length() - t.track.Curve.Length())}

	after, err := check.Track(ctx, edited.Layout, edited.Line, t.Track, t.Rule)
	if err != nil || c.has(after, &t.Finding) {
		return result, false
	}
	if after, err = check.Track(ctx, edited.Layout, edited.Line, t.Track, ""); err != nil {
		return result, false
	}

	result = outcome{causes: []check.Finding{}}
	for i := range t.before {
		if t.before[i].ID != t.ID && !c.has(after, &t.before[i]) {
			result.clears++
		}
	}
	for i := range after {
		isNew := !c.has(t.before, &after[i])
		if isNew {
			result.causes = append(result.causes, after[i])
			result.isWorse = result.isWorse || (after[i].IsError() && !t.IsError())
		}
		if !isNew && after[i].IsError() && c.overlap(&after[i], &t.Finding) {
			result.remains++
		}
	}
	return result, true
}

// comparison matches findings across an edit of one part of a rail, which shifts distances by no more than the drift.
type comparison struct {
	curve *spline.Curve
	drift float64
}

func (c comparison) has(findings []check.Finding, wanted *check.Finding) bool {
	return slices.ContainsFunc(findings, func(f check.Finding) bool {
		return f.Rule == wanted.Rule && f.Subject == wanted.Subject && (f.FollowsRecord() || c.overlap(&f, wanted))
	})
}

func (c comparison) overlap(a, b *check.Finding) bool {
	const margin = 100 // cm, for findings that are single spots
	apart := math.Abs(c.curve.Span((a.From+a.To)/2, (b.From+b.To)/2))
	return apart <= (a.To-a.From+b.To-b.From)/2+c.drift+margin
}

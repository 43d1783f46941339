package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/monorail/monorail/editor"
)

const day = 24 * time.Hour

// spacingAt says how far apart the moments of an age are kept.
func spacingAt(age time.Duration) time.Duration {
	switch {
	case age < day:
		return 10 * time.Minute
	case age < 7*day:
		return time.Hour
	case age < 180*day:
		return day
	default:
		return 30 * day
	}
}

// span is the first and the last revision of some successive entries.
type span struct{ first, last int64 }

// Thin merges the old entries of a layout's log, and so bounds its length. The
// recent ones, from which undo is rebuilt, and the named moments stay as they are.
func (s *Store) Thin(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		now := time.Now()
		if err := pruneReceipts(ctx, tx, id, now); err != nil {
			return err
		}

		spans, err := spansToMerge(ctx, tx, id, now)
		for i := 0; err == nil && i < len(spans); i++ {
			err = mergeSpan(ctx, tx, id, spans[i])
		}
		return err
	})
}

// spansToMerge finds each run of old entries that share a period, and have no name before the last.
func spansToMerge(ctx context.Context, tx *sql.Tx, id string, now time.Time) ([]span, error) {
	const old = `
		SELECT revision, made_at, name IS NOT NULL FROM changes LEFT JOIN named_moments USING (layout, revision)
		WHERE layout = ?1 AND revision <= (
			SELECT revision FROM changes WHERE layout = ?1 ORDER BY revision DESC LIMIT 1 OFFSET ?2
		) ORDER BY revision`

	var spans []span
	var first int64      // of the run that is open
	var period time.Time // that it lies in; zero once a name has closed it
	err := eachRow(ctx, tx, func(rows *sql.Rows) error {
		var revision, madeAt int64
		var named bool
		err := rows.Scan(&revision, &madeAt, &named)

		made := time.UnixMilli(madeAt)
		switch own := made.Truncate(spacingAt(now.Sub(made))); {
		case !own.Equal(period):
			first, period = revision, own
		case len(spans) > 0 && spans[len(spans)-1].first == first:
			spans[len(spans)-1].last = revision
		default:
			spans = append(spans, span{first, revision})
		}
		if named {
			period = time.Time{}
		}
		return err
	}, old, id, recentChanges)
	return spans, err
}

func mergeSpan(ctx context.Context, tx *sql.Tx, id string, entries span) error {
	var changes []editor.Change
	var summaries []editor.Summary
	const read = `SELECT change, summary FROM changes WHERE layout = ? AND revision BETWEEN ? AND ? ORDER BY revision`
	err := eachRow(ctx, tx, func(rows *sql.Rows) error {
		var change editor.Change
		var summary editor.Summary
		err := rows.Scan(asJSON{&change}, asJSON{&summary})
		changes, summaries = append(changes, change), append(summaries, summary)
		return err
	}, read, id, entries.first, entries.last)
	if err != nil {
		return err
	}

	merged := editor.Change{Revision: entries.last, Label: "Several changes", Diffs: editor.Merged(changes).Diffs}
	const remove = `DELETE FROM changes WHERE layout = ? AND revision >= ? AND revision < ?`
	if _, err := tx.ExecContext(ctx, remove, id, entries.first, entries.last); err != nil {
		return err
	}
	const replace = `UPDATE changes SET change = ?, summary = ?, mid_gesture = FALSE WHERE layout = ? AND revision = ?`
	_, err = tx.ExecContext(ctx, replace, asJSON{merged}, asJSON{editor.SummaryOfMerged(&merged, summaries)}, id, entries.last)
	return err
}

package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
)

const momentsPerPage = 100

// HistoryQuery picks a page of a layout's history.
type HistoryQuery struct {
	// Before is the revision that the page stops short of.
	Before    int64
	NamedOnly bool
}

// History is a page of a layout's moments, the latest first. More says that there are earlier ones.
type History struct {
	Moments []Moment
	More    bool
}

// Moment is a revision that a layout can be restored to, and the change that led to it.
type Moment struct {
	Revision int64
	Time     time.Time
	Name     string
	editor.Summary
}

// History lists a layout's moments. It skips those in the middle of a
// gesture, and the gestures that changed nothing, unless they have names.
func (s *Store) History(ctx context.Context, id string, query HistoryQuery) (History, error) {
	const moments = `
		SELECT revision, made_at, summary, coalesce(name, '') FROM (
			SELECT layout, revision, made_at, summary, NOT mid_gesture AND summary ->> 'records' > 0 AS notable FROM changes
			UNION ALL SELECT id, 0, created_at, '{"label":"Created"}', TRUE FROM layouts
		) LEFT JOIN named_moments USING (layout, revision)
		WHERE layout = ? AND revision < ? AND (name IS NOT NULL OR notable AND NOT ?)
		ORDER BY revision DESC LIMIT ?`

	found := []Moment{}
	err := inTransaction(ctx, s.readers, func(tx *sql.Tx) error {
		if _, err := revisionOf(ctx, tx, id); err != nil {
			return err
		}
		return eachRow(ctx, tx, func(rows *sql.Rows) error {
			var moment Moment
			var madeAt int64
			err := rows.Scan(&moment.Revision, &madeAt, asJSON{&moment.Summary}, &moment.Name)
			moment.Time = time.UnixMilli(madeAt).UTC()
			found = append(found, moment)
			return err
		}, moments, id, query.Before, query.NamedOnly, momentsPerPage+1)
	})
	return History{Moments: found[:min(len(found), momentsPerPage)], More: len(found) > momentsPerPage}, err
}

// LoadMoment returns a layout as it was at a revision, by taking back each later entry of its log.
func (s *Store) LoadMoment(ctx context.Context, id string, revision int64) (*layout.Layout, error) {
	if err := s.loads.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.loads.Release(1)

	var records map[editor.Key]editor.Fields
	err := inTransaction(ctx, s.readers, func(tx *sql.Tx) (err error) {
		if err := checkMoment(ctx, tx, id, revision); err != nil {
			return err
		}
		if records, err = readRecords(ctx, tx, id); err != nil {
			return err
		}

		const later = `SELECT change FROM changes WHERE layout = ? AND revision > ? ORDER BY revision DESC`
		return eachRow(ctx, tx, func(rows *sql.Rows) error {
			var change editor.Change
			err := rows.Scan(asJSON{&change})
			change.Rewind(records)
			return err
		}, later, id, revision)
	})
	if err != nil {
		return nil, err
	}
	return assemble(records)
}

// NameMoment gives a moment a name, which keeps it from being thinned. An empty name takes it away.
func (s *Store) NameMoment(ctx context.Context, id string, revision int64, name string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		err := checkMoment(ctx, tx, id, revision)
		switch {
		case err != nil:
		case name == "":
			_, err = tx.ExecContext(ctx, `DELETE FROM named_moments WHERE layout = ? AND revision = ?`, id, revision)
		default:
			_, err = tx.ExecContext(ctx, `INSERT OR REPLACE INTO named_moments VALUES (?, ?, ?)`, id, revision, name)
		}
		return err
	})
}

func checkMoment(ctx context.Context, tx *sql.Tx, id string, revision int64) error {
	present, err := revisionOf(ctx, tx, id)
	if err != nil || revision == 0 {
		return err
	}
	if revision > present {
		return fault.Missing.Errorf("there is no revision %d; the latest is %d", revision, present)
	}

	var exists bool
	const query = `SELECT EXISTS (SELECT 1 FROM changes WHERE layout = ? AND revision = ?)`
	if err := tx.QueryRowContext(ctx, query, id, revision).Scan(&exists); err != nil || exists {
		return err
	}
	return fault.Missing.Errorf("revision %d has been merged into a later one", revision)
}

package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
)

const idLength = 12

// Summary is a layout's line in the list.
type Summary struct {
	ID, Name                 string
	Revision                 int64
	UpdatedAt                time.Time
	Tracks, Stations, Trains int
}

// List returns every layout that is not deleted, the last edited first.
func (s *Store) List(ctx context.Context) ([]Summary, error) {
	const query = `
		SELECT id, name, revision, updated_at,
			(SELECT count(*) FROM records WHERE layout = layouts.id AND kind = 'track'),
			(SELECT count(*) FROM records WHERE layout = layouts.id AND kind = 'station'),
			(SELECT count(*) FROM records WHERE layout = layouts.id AND kind = 'train')
		FROM layouts WHERE deleted_at IS NULL ORDER BY updated_at DESC, rowid`

	var list []Summary
	err := inTransaction(ctx, s.readers, func(tx *sql.Tx) error {
		return eachRow(ctx, tx, func(rows *sql.Rows) error {
			var row Summary
			var updatedAt int64
			err := rows.Scan(&row.ID, &row.Name, &row.Revision, &updatedAt, &row.Tracks, &row.Stations, &row.Trains)
			row.UpdatedAt = time.UnixMilli(updatedAt)
			list = append(list, row)
			return err
		}, query)
	})
	return list, err
}

// Name returns a layout's name, and whether it is deleted.
func (s *Store) Name(ctx context.Context, id string) (name string, deleted bool, err error) {
	row := s.readers.QueryRowContext(ctx, `SELECT name, deleted_at IS NOT NULL FROM layouts WHERE id = ?`, id)
	if err = row.Scan(&name, &deleted); errors.Is(err, sql.ErrNoRows) {
		err = Missing(id)
	}
	return name, deleted, err
}

// Missing is the error for a layout that does not exist, or is deleted.
func Missing(id string) error {
	return fault.Missing.Errorf("there is no layout %.60q", id)
}

// Create stores a new layout at revision 0 and returns its id.
func (s *Store) Create(ctx context.Context, source *layout.Layout) (id string, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		id, err = insertLayout(ctx, tx, source, time.Now())
		return err
	})
	return id, err
}

// Seed stores layouts in a new data folder. Later calls do nothing, so those
// that a user deletes stay deleted.
func (s *Store) Seed(ctx context.Context, layouts []*layout.Layout) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		first, err := affectsRow(ctx, tx, `INSERT OR IGNORE INTO milestones VALUES ('samples')`)
		if !first {
			return err
		}
		now := time.Now()
		for _, source := range layouts {
			if _, err := insertLayout(ctx, tx, source, now); err != nil {
				return err
			}
		}
		return nil
	})
}

func insertLayout(ctx context.Context, tx *sql.Tx, source *layout.Layout, now time.Time) (string, error) {
	id := strings.ToLower(rand.Text()[:idLength])
	const insert = `INSERT INTO layouts (id, name, revision, created_at, updated_at) VALUES (?1, ?2, 0, ?3, ?3)`
	if _, err := tx.ExecContext(ctx, insert, id, source.Name, now.UnixMilli()); err != nil {
		return "", err
	}
	return id, writeRecords(ctx, tx, id, editor.Records(source))
}

// Load returns a layout and its revision.
func (s *Store) Load(ctx context.Context, id string) (*layout.Layout, int64, error) {
	var revision int64
	records := map[editor.Key]editor.Fields{}
	err := inTransaction(ctx, s.readers, func(tx *sql.Tx) error {
		const query = `SELECT revision FROM layouts WHERE id = ? AND deleted_at IS NULL`
		if err := tx.QueryRowContext(ctx, query, id).Scan(&revision); err != nil {
			return err
		}
		return eachRow(ctx, tx, func(rows *sql.Rows) error {
			var key editor.Key
			var text []byte
			if err := rows.Scan(&key.Kind, &key.Track, &key.ID, &text); err != nil {
				return err
			}
			var fields editor.Fields
			err := json.Unmarshal(text, &fields)
			records[key] = fields
			return err
		}, `SELECT kind, track, id, fields FROM records WHERE layout = ?`, id)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return nil, 0, Missing(id)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("reading layout %s: %w", id, err)
	}

	source, err := editor.Assemble(records)
	if err != nil {
		return nil, 0, fault.Internal.Errorf("the stored layout is damaged: %v", err)
	}
	return source, revision, nil
}

// Delete hides a layout. [Store.Restore] brings it back.
func (s *Store) Delete(ctx context.Context, id string) error {
	const hide = `UPDATE layouts SET deleted_at = ?2 WHERE id = ?1 AND deleted_at IS NULL`
	return s.updateLayout(ctx, id, hide, time.Now().UnixMilli())
}

// Restore undoes [Store.Delete].
func (s *Store) Restore(ctx context.Context, id string) error {
	return s.updateLayout(ctx, id, `UPDATE layouts SET deleted_at = ?2 WHERE id = ?1`, nil)
}

func (s *Store) updateLayout(ctx context.Context, id, update string, value any) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		found, err := affectsRow(ctx, tx, update, id, value)
		if err == nil && !found {
			return Missing(id)
		}
		return err
	})
}

func affectsRow(ctx context.Context, tx *sql.Tx, statement string, args ...any) (bool, error) {
	result, err := tx.ExecContext(ctx, statement, args...)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

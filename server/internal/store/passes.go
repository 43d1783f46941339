package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
)

// AddLink stores a share link under the hash of its token.
func (s *Store) AddLink(ctx context.Context, id string, role protocol.Role, label string, hash []byte) (protocol.Link, error) {
	link := protocol.Link{ID: newID(), Role: role, Label: label, Created: time.Now().Truncate(time.Millisecond).UTC()}
	return link, s.write(ctx, func(tx *sql.Tx) error {
		if _, err := revisionOf(ctx, tx, id); err != nil {
			return err
		}
		const insert = `INSERT INTO links VALUES (?, ?, ?, ?, ?, ?)`
		_, err := tx.ExecContext(ctx, insert, link.ID, hash, id, role, label, link.Created.UnixMilli())
		return err
	})
}

// Links returns a layout's share links, the oldest first.
func (s *Store) Links(ctx context.Context, id string) ([]protocol.Link, error) {
	links := []protocol.Link{}
	err := inTransaction(ctx, s.readers, func(tx *sql.Tx) error {
		if _, err := revisionOf(ctx, tx, id); err != nil {
			return err
		}
		return eachRow(ctx, tx, func(rows *sql.Rows) error {
			var link protocol.Link
			var createdAt int64
			err := rows.Scan(&link.ID, &link.Role, &link.Label, &createdAt)
			link.Created = time.UnixMilli(createdAt).UTC()
			links = append(links, link)
			return err
		}, `SELECT id, role, label, created_at FROM links WHERE layout = ? ORDER BY rowid`, id)
	})
	return links, err
}

// FindLink returns the layout and the role of the link with a hash. They are empty if there is none.
func (s *Store) FindLink(ctx context.Context, hash []byte) (id string, role protocol.Role, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT layout, role FROM links WHERE hash = ?`, hash).Scan(&id, &role)
	if errors.Is(err, sql.ErrNoRows) {
		return "", "", nil
	}
	return id, role, err
}

// RemoveLink forgets one of a layout's share links.
func (s *Store) RemoveLink(ctx context.Context, id, link string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		found, err := affectsRow(ctx, tx, `DELETE FROM links WHERE layout = ? AND id = ?`, id, link)
		if err == nil && !found {
			return fault.Missing.Errorf("this layout has no share link %.60q", link)
		}
		return err
	})
}

// AddSession stores a browser's signing in, and forgets those that have expired.
func (s *Store) AddSession(ctx context.Context, hash []byte, life time.Duration) error {
	now := time.Now()
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM sessions WHERE expires_at <= ?`, now.UnixMilli()); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO sessions VALUES (?, ?)`, hash, now.Add(life).UnixMilli())
		return err
	})
}

// HasSession says whether a browser is still signed in.
func (s *Store) HasSession(ctx context.Context, hash []byte) (found bool, err error) {
	const query = `SELECT EXISTS (SELECT 1 FROM sessions WHERE hash = ? AND expires_at > ?)`
	err = s.readers.QueryRowContext(ctx, query, hash, time.Now().UnixMilli()).Scan(&found)
	return found, err
}

// RemoveSessions signs out the browser with a hash, or every browser if it is nil.
func (s *Store) RemoveSessions(ctx context.Context, hash []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM sessions WHERE hash = ? OR ?`, hash, hash == nil)
		return err
	})
}

package store

import (
	"context"
	"database/sql"
	"time"
)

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

package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"
)

// unusedUploadRetention is how long a layout keeps an upload that it does not refer to. The edit that does follows the upload.
const unusedUploadRetention = day

// GrantUploads lets a layout use some files, which someone has just sent to it.
func (s *Store) GrantUploads(ctx context.Context, id string, hashes []string) error {
	const grant = `
		INSERT INTO layout_uploads SELECT ?1, value, TRUE, ?2 FROM json_each(?3) WHERE TRUE
		ON CONFLICT DO UPDATE SET granted = TRUE, added_at = excluded.added_at`
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := revisionOf(ctx, tx, id); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, grant, id, time.Now().UnixMilli(), asJSON{hashes})
		return err
	})
}

// recordUploads notes that a layout has come to refer to some hashes. Only the first mention of each decides whether
// it is granted. Otherwise the owner could grant a file by accident, by redoing or copying what a guest wrote.
func recordUploads(ctx context.Context, tx *sql.Tx, id string, hashes []string, granted bool) error {
	if len(hashes) == 0 {
		return nil
	}
	const record = `INSERT OR IGNORE INTO layout_uploads SELECT ?, value, ?, ? FROM json_each(?)`
	_, err := tx.ExecContext(ctx, record, id, granted, time.Now().UnixMilli(), asJSON{hashes})
	return err
}

// GrantedUploads returns the hashes of the files that may be read through a layout, sorted.
func (s *Store) GrantedUploads(ctx context.Context, id string) (hashes []string, err error) {
	const query = `SELECT json_group_array(hash ORDER BY hash) FROM layout_uploads WHERE layout = ? AND granted`
	err = s.readers.QueryRowContext(ctx, query, id).Scan(asJSON{&hashes})
	return hashes, err
}

// ReleaseUploads lets go of the files that are in neither a layout nor its history, which thinning shortens.
// Stored has every file in the folder, for a database from before uploads were recorded.
func (s *Store) ReleaseUploads(ctx context.Context, stored []string) error {
	var ids []string
	const layouts = `SELECT json_group_array(DISTINCT layout) FROM layout_uploads`
	if err := s.readers.QueryRowContext(ctx, layouts).Scan(asJSON{&ids}); err != nil {
		return err
	}
	for _, id := range ids {
		if err := s.releaseUploadsOf(ctx, id); err != nil {
			return err
		}
	}

	return s.write(ctx, func(tx *sql.Tx) error {
		isDue, err := affectsRow(ctx, tx, `DELETE FROM chores WHERE name = 'release uploads'`)
		if isDue && len(stored) > 0 {
			_, err = tx.ExecContext(ctx, `INSERT OR IGNORE INTO released_uploads SELECT value FROM json_each(?)`, asJSON{stored})
		}
		return err
	})
}

// releaseUploadsOf searches the log outside the write, so that edits need not wait. If one comes meanwhile, it releases nothing.
func (s *Store) releaseUploadsOf(ctx context.Context, id string) error {
	const (
		unused = `
			SELECT revision, (
				SELECT json_group_array(hash) FROM layout_uploads WHERE layout = ?1 AND added_at < ?2
					AND NOT EXISTS (SELECT 1 FROM records WHERE layout = ?1 AND kind != 'point' AND instr(fields, hash))
					AND NOT EXISTS (SELECT 1 FROM changes WHERE layout = ?1 AND instr(change, hash))
			) FROM layouts WHERE id = ?1`
		release = `
			DELETE FROM layout_uploads WHERE layout = ?1 AND added_at < ?2 AND hash IN (SELECT value FROM json_each(?3))
				AND (SELECT revision FROM layouts WHERE id = ?1) = ?4`
	)

	cutoff := time.Now().Add(-unusedUploadRetention).UnixMilli()
	var revision int64
	var hashes []string
	switch err := s.readers.QueryRowContext(ctx, unused, id, cutoff).Scan(&revision, asJSON{&hashes}); {
	case errors.Is(err, sql.ErrNoRows): // It has just been purged.
		return nil
	case err != nil || len(hashes) == 0:
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, release, id, cutoff, asJSON{hashes}, revision)
		return err
	})
}

// FreeUploads calls remove for each file that has been released and that no layout is granted. One that fails is tried
// again by the next call. No write can come between, so a file that is granted before it is stored is never removed.
func (s *Store) FreeUploads(ctx context.Context, remove func(hash string) error) error {
	const (
		dropNeeded = `DELETE FROM released_uploads WHERE hash IN (SELECT hash FROM layout_uploads WHERE granted)`
		list       = `SELECT json_group_array(hash) FROM released_uploads`
		dropFreed  = `DELETE FROM released_uploads WHERE hash IN (SELECT value FROM json_each(?))`
	)

	var failures error
	err := s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, dropNeeded); err != nil {
			return err
		}
		var hashes []string
		if err := tx.QueryRowContext(ctx, list).Scan(asJSON{&hashes}); err != nil {
			return err
		}

		freed := slices.DeleteFunc(hashes, func(hash string) bool {
			err := remove(hash)
			failures = errors.Join(failures, err)
			return err != nil
		})
		_, err := tx.ExecContext(ctx, dropFreed, asJSON{freed})
		return err
	})
	return errors.Join(err, failures)
}

package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"iter"
	"maps"
	"time"

	"github.com/monorail/monorail/editor"
)

// recentChanges is how much of the log a room reads, to rebuild its undo stacks.
const recentChanges = 2000

// Commit is one change, ready to be stored.
type Commit struct {
	// Entry goes in the log. If Replaces is not 0, it stands in for the entry
	// with that revision, which it includes.
	Entry    editor.Change
	Replaces int64
	// Records holds each record that changed, nil for one that was deleted.
	Records map[editor.Key]editor.Fields
	Name    string
}

// Commit stores a change together with its sequence number, and returns once
// they are on disk.
func (s *Store) Commit(ctx context.Context, id string, commit Commit) error {
	now := time.Now().UnixMilli()
	return s.write(ctx, func(tx *sql.Tx) error {
		const advance = `UPDATE layouts SET name = ?, revision = ?, updated_at = ? WHERE id = ? AND deleted_at IS NULL`
		found, err := affectsRow(ctx, tx, advance, commit.Name, commit.Entry.Revision, now, id)
		if err != nil {
			return err
		}
		if !found {
			return Missing(id)
		}

		if err := writeRecords(ctx, tx, id, maps.All(commit.Records)); err != nil {
			return err
		}
		if err := writeEntry(ctx, tx, id, commit, now); err != nil {
			return err
		}
		if origin := commit.Entry.Origin; origin.Client != "" && origin.Seq > 0 {
			const remember = `INSERT OR REPLACE INTO clients VALUES (?, ?, ?)`
			_, err = tx.ExecContext(ctx, remember, id, origin.Client, origin.Seq)
		}
		return err
	})
}

func writeEntry(ctx context.Context, tx *sql.Tx, id string, commit Commit, now int64) error {
	entry, err := toJSON(commit.Entry)
	if err != nil {
		return err
	}
	if commit.Replaces != 0 {
		const replace = `UPDATE changes SET revision = ?, made_at = ?, change = ? WHERE layout = ? AND revision = ?`
		_, err = tx.ExecContext(ctx, replace, commit.Entry.Revision, now, entry, id, commit.Replaces)
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO changes VALUES (?, ?, ?, ?)`, id, commit.Entry.Revision, now, entry)
	return err
}

func writeRecords(ctx context.Context, tx *sql.Tx, id string, records iter.Seq2[editor.Key, editor.Fields]) error {
	//nolint:sqlclosecheck // It is closed; the check is misled by the loop over a function.
	put, err := tx.PrepareContext(ctx, `INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	defer put.Close()

	for key, fields := range records {
		if fields == nil {
			const remove = `DELETE FROM records WHERE layout = ? AND kind = ? AND track = ? AND id = ?`
			if _, err := tx.ExecContext(ctx, remove, id, key.Kind, key.Track, key.ID); err != nil {
				return err
			}
			continue
		}

		text, err := toJSON(fields)
		if err != nil {
			return err
		}
		if _, err := put.ExecContext(ctx, id, key.Kind, key.Track, key.ID, text); err != nil {
			return err
		}
	}
	return nil
}

// Log is the recent past of a layout.
type Log struct {
	// Changes are in order, the oldest first.
	Changes []editor.Change
	// LastSeq has the last command of each client that made a change.
	LastSeq map[string]int64
}

// Log returns the recent past of a layout.
func (s *Store) Log(ctx context.Context, id string) (Log, error) {
	const recent = `
		SELECT change FROM (SELECT revision, change FROM changes WHERE layout = ? ORDER BY revision DESC LIMIT ?)
		ORDER BY revision`

	log := Log{LastSeq: map[string]int64{}}
	err := inTransaction(ctx, s.readers, func(tx *sql.Tx) error {
		if err := eachRow(ctx, tx, log.scanChange, recent, id, recentChanges); err != nil {
			return err
		}
		return eachRow(ctx, tx, log.scanClient, `SELECT client, seq FROM clients WHERE layout = ?`, id)
	})
	return log, err
}

func (l *Log) scanChange(rows *sql.Rows) error {
	var text []byte
	if err := rows.Scan(&text); err != nil {
		return err
	}
	var change editor.Change
	err := json.Unmarshal(text, &change)
	l.Changes = append(l.Changes, change)
	return err
}

func (l *Log) scanClient(rows *sql.Rows) error {
	var client string
	var seq int64
	err := rows.Scan(&client, &seq)
	l.LastSeq[client] = seq
	return err
}

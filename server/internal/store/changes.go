package store

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"maps"
	"time"

	"github.com/monorail/monorail/editor"
)

// recentChanges is how much of the log a room reads, to rebuild its undo stacks. It is never thinned.
const recentChanges = 2000

// Commit is one change, ready to be stored.
type Commit struct {
	// Entry goes in the log. If Replaces is not 0, it stands in for the entry
	// with that revision, which it includes.
	Entry    editor.Change
	Replaces int64
	// Continues is the revision of an entry of the same gesture that has to stay apart, or 0.
	Continues int64
	// Step is what the history lists for the entry: all that its gesture has done.
	Step editor.Change
	// Records holds each record that changed, nil for one that was deleted.
	Records map[editor.Key]editor.Fields
	Name    string
	// NewUploads has the hashes that the layout did not refer to before. They are granted if the change is ByOwner, who may read every file.
	NewUploads []string
	ByOwner    bool
	// Receipts has that of the entry's command, and those of its client's commands since its last change.
	Receipts []Receipt
}

// Commit stores a change together with its receipts, and returns once
// they are on disk.
func (s *Store) Commit(ctx context.Context, id string, commit Commit) error {
	now := time.Now().UnixMilli()
	return s.write(ctx, func(tx *sql.Tx) error {
		found, err := s.prepared.run(ctx, tx, advanceLayout, commit.Name, commit.Entry.Revision, now, id)
		if err != nil {
			return err
		}
		if !found {
			return missing(id)
		}

		if err := s.writeRecords(ctx, tx, id, maps.All(commit.Records)); err != nil {
			return err
		}
		if err := s.writeEntry(ctx, tx, id, commit, now); err != nil {
			return err
		}
		if err := recordUploads(ctx, tx, id, commit.NewUploads, commit.ByOwner); err != nil {
			return err
		}
		if !commit.Entry.IsNumbered() {
			return nil
		}
		return s.writeReceipts(ctx, tx, id, commit, now)
	})
}

func (s *Store) writeEntry(ctx context.Context, tx *sql.Tx, id string, commit Commit, now int64) error {
	write, values := insertEntry, []any{id, commit.Entry.Revision, now, asJSON{commit.Entry}, asJSON{commit.Step.Summary()}}
	if commit.Replaces != 0 {
		write, values = replaceEntry, append(values, commit.Replaces)
	}
	if _, err := s.prepared.run(ctx, tx, write, values...); err != nil || commit.Continues == 0 {
		return err
	}

	_, err := s.prepared.run(ctx, tx, markMidGesture, id, commit.Continues)
	return err
}

func (s *Store) writeRecords(ctx context.Context, tx *sql.Tx, id string, records iter.Seq2[editor.Key, editor.Fields]) (err error) {
	//nolint:sqlclosecheck // The transaction closes them.
	put, remove := tx.StmtContext(ctx, s.prepared[putRecord]), tx.StmtContext(ctx, s.prepared[removeRecord])
	for key, fields := range records {
		if fields == nil {
			_, err = remove.ExecContext(ctx, id, key.Kind, key.Track, key.ID)
		} else {
			_, err = put.ExecContext(ctx, id, key.Kind, key.Track, key.ID, asJSON{fields})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Log is the recent past of a layout.
type Log struct {
	// Changes are in order, the oldest first.
	Changes []editor.Change
	// LastNamed is the latest revision that has a name.
	LastNamed int64
	// LastSeq has each client's highest seq that made a change.
	LastSeq map[string]int64
}

// Log returns the recent past of a layout.
func (s *Store) Log(ctx context.Context, id string) (Log, error) {
	const (
		recent = `
			SELECT change FROM (SELECT revision, change FROM changes WHERE layout = ? ORDER BY revision DESC LIMIT ?)
			ORDER BY revision`
		lastNamed = `SELECT coalesce(max(revision), 0) FROM named_moments WHERE layout = ?`
	)

	var log Log
	err := inTransaction(ctx, s.readers, func(tx *sql.Tx) (err error) {
		log.LastSeq, err = seqByClient(ctx, tx, `SELECT client, seq FROM clients WHERE layout = ?`, id)
		return errors.Join(
			err,
			eachRow(ctx, tx, log.scanChange, recent, id, recentChanges),
			tx.QueryRowContext(ctx, lastNamed, id).Scan(&log.LastNamed),
		)
	})
	return log, err
}

func (l *Log) scanChange(rows *sql.Rows) error {
	var change editor.Change
	err := rows.Scan(asJSON{&change})
	l.Changes = append(l.Changes, change)
	return err
}

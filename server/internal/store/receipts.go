package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
)

const (
	// MaxUnanswered is how many commands a client may leave unanswered.
	MaxUnanswered = 128
	// ReceiptsKept is how many of a client's commands are remembered. It must be above [MaxUnanswered].
	ReceiptsKept = 200
	// clientRetention is how long after its last change a client can still send a command again, and not have it run twice.
	clientRetention = 365 * day
)

// Receipt records how a numbered command ended.
type Receipt struct {
	Seq int64
	// Digest is its [editor.Command.Digest].
	Digest []byte
	// Refusal is nil if it succeeded.
	Refusal *fault.Error
}

// FindReceipt returns the receipt of a command, or nil if it has not run. It fails if that is no longer known.
//
// A room waits for this, so it uses the writer's connection: the readers may all be busy loading layouts.
func (s *Store) FindReceipt(ctx context.Context, id string, origin editor.Origin, digest []byte) (*Receipt, error) {
	const find = `SELECT refusal FROM receipts WHERE layout = ? AND client = ? AND seq = ? AND digest = ?`
	receipt := &Receipt{Seq: origin.Seq, Digest: digest}
	err := s.writer.QueryRowContext(ctx, find, id, origin.Client, origin.Seq, digest).Scan(asJSON{&receipt.Refusal})
	if !errors.Is(err, sql.ErrNoRows) {
		return receipt, err
	}

	const isOld = `SELECT EXISTS (SELECT 1 FROM clients WHERE layout = ? AND client = ? AND forgotten >= ?)`
	var isForgotten bool
	if err := s.writer.QueryRowContext(ctx, isOld, id, origin.Client, origin.Seq).Scan(&isForgotten); err != nil || !isForgotten {
		return nil, err
	}
	return nil, fault.NotNow.At("seq", "%d was used too long ago to tell whether this command has run, so it was not run now", origin.Seq)
}

// Refusals returns the receipts of a client's commands that were refused, in order.
func (s *Store) Refusals(ctx context.Context, id, client string) ([]Receipt, error) {
	const query = `SELECT seq, refusal FROM receipts WHERE layout = ? AND client = ? AND refusal != 'null' ORDER BY seq`

	var refused []Receipt
	err := eachRow(ctx, s.writer, func(rows *sql.Rows) error {
		var receipt Receipt
		err := rows.Scan(&receipt.Seq, asJSON{&receipt.Refusal})
		refused = append(refused, receipt)
		return err
	}, query, id, client)
	return refused, err
}

func (s *Store) writeReceipts(ctx context.Context, tx *sql.Tx, id string, commit Commit, now int64) error {
	client := commit.Entry.Client
	if _, err := s.prepared.run(ctx, tx, rememberClient, id, client, commit.Entry.Seq, now); err != nil {
		return err
	}
	for _, receipt := range commit.Receipts {
		if _, err := s.prepared.run(ctx, tx, putReceipt, id, client, receipt.Seq, receipt.Digest, asJSON{receipt.Refusal}); err != nil {
			return err
		}
	}
	return nil
}

// pruneReceipts keeps a fixed number of each client's receipts rather than a range of numbers, so that
// one very high seq pushes out only one receipt.
func pruneReceipts(ctx context.Context, tx *sql.Tx, id string, now time.Time) error {
	const (
		dropClients = `DELETE FROM clients WHERE layout = ? AND used_at < ?`
		mark        = `
			UPDATE clients SET forgotten = max(forgotten, coalesce((
				SELECT seq FROM receipts WHERE layout = ?1 AND client = clients.client ORDER BY seq DESC LIMIT 1 OFFSET ?2
			), 0)) WHERE layout = ?1 AND seq - forgotten > 2 * ?2
			RETURNING client, forgotten`
		dropReceipts = `DELETE FROM receipts WHERE layout = ? AND client = ? AND seq <= ?`
	)
	if _, err := tx.ExecContext(ctx, dropClients, id, now.Add(-clientRetention).UnixMilli()); err != nil {
		return err
	}

	forgotten, err := seqByClient(ctx, tx, mark, id, ReceiptsKept)
	if err != nil {
		return err
	}
	for client, seq := range forgotten {
		if _, err := tx.ExecContext(ctx, dropReceipts, id, client, seq); err != nil {
			return err
		}
	}
	return nil
}

// seqByClient runs a query whose columns are a client and a seq.
func seqByClient(ctx context.Context, tx *sql.Tx, query string, args ...any) (map[string]int64, error) {
	seqs := map[string]int64{}
	err := eachRow(ctx, tx, func(rows *sql.Rows) error {
		var client string
		var seq int64
		err := rows.Scan(&client, &seq)
		seqs[client] = seq
		return err
	}, query, args...)
	return seqs, err
}

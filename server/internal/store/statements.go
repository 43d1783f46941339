package store

import (
	"context"
	"database/sql"
)

// statement is one of those that an edit runs. They are prepared once, since SQLite takes longer to parse one than to run it.
type statement string

const (
	advanceLayout  statement = `UPDATE layouts SET name = ?, revision = ?, updated_at = ? WHERE id = ? AND deleted_at IS NULL`
	putRecord      statement = `INSERT INTO records VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET fields = excluded.fields`
	removeRecord   statement = `DELETE FROM records WHERE layout = ? AND kind = ? AND track = ? AND id = ?`
	insertEntry    statement = `INSERT INTO changes (layout, revision, made_at, change, summary) VALUES (?1, ?2, ?3, ?4, ?5)`
	replaceEntry   statement = `UPDATE changes SET revision = ?2, made_at = ?3, change = ?4, summary = ?5 WHERE layout = ?1 AND revision = ?6`
	markMidGesture statement = `UPDATE changes SET mid_gesture = TRUE WHERE layout = ? AND revision = ?`
	rememberClient statement = `INSERT INTO clients (layout, client, seq, used_at) VALUES (?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET seq = max(seq, excluded.seq), used_at = excluded.used_at`
	putReceipt statement = `INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?, ?)`
)

// statements are closed with the database that they were prepared on.
type statements map[statement]*sql.Stmt

func prepareStatements(ctx context.Context, db *sql.DB) (statements, error) {
	prepared := statements{}
	for _, text := range []statement{advanceLayout, putRecord, removeRecord, insertEntry, replaceEntry, markMidGesture, rememberClient, putReceipt} {
		ready, err := db.PrepareContext(ctx, string(text)) //nolint:sqlclosecheck // It is kept.
		if err != nil {
			return nil, err
		}
		prepared[text] = ready
	}
	return prepared, nil
}

// run reports whether the statement affected a row.
func (s statements) run(ctx context.Context, tx *sql.Tx, text statement, values ...any) (bool, error) {
	return affected(tx.StmtContext(ctx, s[text]).ExecContext(ctx, values...)) //nolint:sqlclosecheck // The transaction closes it.
}

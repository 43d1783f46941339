package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/monorail/monorail/editor/fault"
)

// Backup copies the database in one folder to another, as it is at one instant,
// and returns how many layouts it has and the uploads that they use. It takes no lock, so a server may go on writing.
func Backup(ctx context.Context, folder, target string) (layouts int, assets []string, err error) {
	source, err := filepath.Abs(filepath.Join(folder, databaseFile))
	if err != nil {
		return 0, nil, err
	}
	switch exists, err := checkPresent(source); {
	case err != nil:
		return 0, nil, err
	case !exists:
		return 0, nil, fault.Missing.Errorf("%s has no Monorail database; name the data folder with --data", folder)
	}
	copied, err := filepath.Abs(filepath.Join(target, databaseFile))
	if err != nil {
		return 0, nil, err
	}

	err = withDatabase(source, "mode=ro", func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, `VACUUM INTO ?`, copied)
		return err
	})
	if isDamage(err) {
		return 0, nil, damaged(source, err)
	}
	if err != nil {
		return 0, nil, fmt.Errorf("copying %s: %w", source, err)
	}

	if err := syncFile(copied); err != nil {
		return 0, nil, err
	}

	err = withDatabase(copied, "mode=ro", func(db *sql.DB) error {
		if err := verify(ctx, db, "integrity_check"); err != nil {
			return fmt.Errorf("the copy did not pass its check: %w", err)
		}
		return inTransaction(ctx, db, func(tx *sql.Tx) (err error) {
			layouts, assets, err = countLayoutsAndUploads(ctx, tx)
			return err
		})
	})
	return layouts, assets, err
}

// countLayoutsAndUploads leaves layouts in the bin out of the count, but lists their uploads. It must
// work on a database that has not been migrated yet.
func countLayoutsAndUploads(ctx context.Context, tx *sql.Tx) (layouts int, assets []string, err error) {
	var ids []string
	const query = `SELECT json_group_array(id), count(*) FILTER (WHERE deleted_at IS NULL) FROM layouts`
	if err := tx.QueryRowContext(ctx, query).Scan(asJSON{&ids}, &layouts); err != nil {
		return 0, nil, err
	}

	for _, id := range ids {
		used, err := assetsOf(ctx, tx, id)
		if err != nil {
			return 0, nil, err
		}
		assets = append(assets, used...)
	}
	slices.Sort(assets)
	return layouts, slices.Compact(assets), nil
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/monorail/monorail/editor/fault"
)

// Backup copies the database in one folder to another, as it is at one instant,
// and returns how many layouts it has. It takes no lock, so a server may go on writing.
func Backup(ctx context.Context, folder, target string) (layouts int, err error) {
	source, err := filepath.Abs(filepath.Join(folder, databaseFile))
	if err != nil {
		return 0, err
	}
	if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) {
		return 0, fault.Missing.Errorf("%s has no Monorail database; name the data folder with --data", folder)
	}
	copied, err := filepath.Abs(filepath.Join(target, databaseFile))
	if err != nil {
		return 0, err
	}

	err = withDatabase(source, "mode=ro", func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, `VACUUM INTO ?`, copied)
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("copying %s: %w", source, err)
	}

	if err := syncFile(copied); err != nil {
		return 0, err
	}

	err = withDatabase(copied, "mode=ro", func(db *sql.DB) error {
		if err := verify(ctx, db, "integrity_check"); err != nil {
			return fmt.Errorf("the copy did not pass its check: %w", err)
		}
		return db.QueryRowContext(ctx, `SELECT count(*) FROM layouts WHERE deleted_at IS NULL`).Scan(&layouts)
	})
	return layouts, err
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

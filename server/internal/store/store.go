// Package store keeps layouts in SQLite. Nothing else touches the database.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/migrations"
)

const (
	databaseFile = "monorail.db"
	lockFile     = "monorail.lock"
	maxReaders   = 4
)

// Store is the database in one data folder. It is safe for concurrent use.
type Store struct {
	// SQLite allows one writer at a time, so writes queue for a single connection.
	writer   *sql.DB
	readers  *sql.DB
	prepared statements
	lock     *flock.Flock
}

// Open opens the data folder, making it and migrating its database as needed.
func Open(ctx context.Context, folder string) (*Store, error) {
	folder, err := filepath.Abs(folder)
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	if err := checkWritable(folder); err != nil {
		return nil, err
	}

	// Rooms hold their layouts in memory, so two servers would overwrite each other.
	s := &Store{lock: flock.New(filepath.Join(folder, lockFile))}
	switch locked, err := s.lock.TryLock(); {
	case err != nil:
		return nil, notWritable(s.lock.Path(), err)
	case !locked:
		return nil, fmt.Errorf("another Monorail server is using the data folder %s; stop it, or name another with --data", folder)
	}

	if err := s.connect(ctx, filepath.Join(folder, databaseFile)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Store) connect(ctx context.Context, path string) (err error) {
	// Neither pool touches the file until it is first used.
	if s.writer, err = sql.Open("sqlite", dataSource(path, "_pragma=journal_mode(WAL)&_txlock=immediate")); err != nil {
		return err
	}
	if s.readers, err = sql.Open("sqlite", dataSource(path, "_pragma=query_only(1)")); err != nil {
		return err
	}
	s.writer.SetMaxOpenConns(1)
	s.readers.SetMaxOpenConns(maxReaders)
	s.readers.SetMaxIdleConns(maxReaders)

	migrator, err := goose.NewProvider(goose.DialectSQLite3, s.writer, migrations.Files)
	if err != nil {
		return err
	}
	known := migrator.ListSources()
	if err := checkFilesWritable(path); err != nil {
		return err
	}
	if err := inspect(ctx, path, known[len(known)-1].Version); err != nil {
		return err
	}
	if _, err := migrator.Up(ctx); err != nil {
		return fmt.Errorf("cannot bring %s up to date: %w", path, err)
	}
	if s.prepared, err = prepareStatements(ctx, s.writer); err != nil {
		return fmt.Errorf("%s lacks a table or a column: %w", path, err)
	}
	return nil
}

// dataSource escapes the path, in which a ? or a # would otherwise end the file's name.
func dataSource(path, options string) string {
	const shared = "_pragma=busy_timeout(5000)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&"
	absolute := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: absolute, RawQuery: shared + options}).String()
}

// Close closes the database and frees the folder.
func (s *Store) Close() error {
	var errs []error
	for _, db := range []*sql.DB{s.readers, s.writer} {
		if db != nil {
			errs = append(errs, db.Close())
		}
	}
	return errors.Join(append(errs, s.lock.Unlock())...)
}

// Check returns an error unless the database answers.
func (s *Store) Check(ctx context.Context) error {
	var count int
	return s.readers.QueryRowContext(ctx, `SELECT count(*) FROM milestones`).Scan(&count)
}

// write runs one transaction, and returns once it is on disk. A failure of the
// database comes back as [fault.NotSaved].
func (s *Store) write(ctx context.Context, work func(*sql.Tx) error) error {
	err := inTransaction(ctx, s.writer, work)
	if _, explained := errors.AsType[*fault.Error](err); err == nil || explained {
		return err
	}
	return fault.NotSaved.Errorf("the database could not be written: %v", err)
}

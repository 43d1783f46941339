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
	writer  *sql.DB
	readers *sql.DB
	lock    *flock.Flock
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

	// Rooms hold their layouts in memory, so two servers would overwrite each other.
	s := &Store{lock: flock.New(filepath.Join(folder, lockFile))}
	switch locked, err := s.lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("cannot write to the data folder: %w", err)
	case !locked:
		return nil, fmt.Errorf("another Monorail server is using the data folder %s", folder)
	}

	path := filepath.Join(folder, databaseFile)
	if err := s.connect(ctx, path); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), s.Close())
	}
	return s, nil
}

func (s *Store) connect(ctx context.Context, path string) (err error) {
	s.writer, err = sql.Open("sqlite", dataSource(path, "_pragma=journal_mode(WAL)&_txlock=immediate"))
	if err != nil {
		return err
	}
	s.writer.SetMaxOpenConns(1)
	if err := migrate(ctx, s.writer); err != nil {
		return err
	}

	if s.readers, err = sql.Open("sqlite", dataSource(path, "_pragma=query_only(1)")); err != nil {
		return err
	}
	s.readers.SetMaxOpenConns(maxReaders)
	return nil
}

// dataSource escapes the path, in which a ? or a # would otherwise end the file's name.
func dataSource(path, options string) string {
	const shared = "_pragma=busy_timeout(5000)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&"
	absolute := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: absolute, RawQuery: shared + options}).String()
}

func migrate(ctx context.Context, db *sql.DB) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.Files)
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf("it is from a later version of Monorail (schema %d; this one reads to %d)", current, known)
	}
	_, err = provider.Up(ctx)
	return err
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

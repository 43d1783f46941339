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
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"golang.org/x/sync/semaphore"
	"modernc.org/sqlite"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/migrations"
)

const (
	databaseFile = "monorail.db"
	lockFile     = "monorail.lock"
	maxReaders   = 4
	// maxLoads bounds the memory of the layouts that are being read, each of which takes many times its final size.
	maxLoads = 2
	// busyTimeout is how long a connection waits for a lock that another program holds.
	busyTimeout = 5 * time.Second
)

// Store is the database in one data folder. It is safe for concurrent use.
type Store struct {
	// SQLite allows one writer at a time, so writes queue for a single connection.
	writer   *sql.DB
	readers  *sql.DB
	prepared statements
	lock     *flock.Flock
	files    fileGuard
	loads    *semaphore.Weighted

	// writing is held around all that may alter the database's files.
	writing     sync.Mutex
	checkpoints checkpoints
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
	s := &Store{lock: flock.New(filepath.Join(folder, lockFile)), loads: semaphore.NewWeighted(maxLoads)}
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
	s.files.path = path
	if s.writer, err = s.newPool("_pragma=journal_mode(WAL)&_txlock=immediate"); err != nil {
		return err
	}
	if s.readers, err = s.newPool("_pragma=query_only(1)"); err != nil {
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

	// This opens a reader, by which layouts can still be exported if the folder is deleted.
	if err := s.Check(ctx); err != nil {
		return err
	}
	return s.files.enable()
}

// newPool does not touch the file until the pool is first used.
func (s *Store) newPool(options string) (*sql.DB, error) {
	connector, err := sqlite.NewConnector(dataSource(s.files.path, options))
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(guardedConnector{Connector: connector, guard: &s.files}), nil
}

// dataSource escapes the path, in which a ? or a # would otherwise end the file's name.
func dataSource(path, options string) string {
	// Without fullfsync, macOS leaves a commit in the drive's cache.
	const pragmas = "_pragma=busy_timeout(%d)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)&_pragma=foreign_keys(1)&"
	shared := fmt.Sprintf(pragmas, busyTimeout.Milliseconds())
	absolute := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: absolute, RawQuery: shared + options}).String()
}

// Folder returns the absolute path of the data folder.
func (s *Store) Folder() string {
	return filepath.Dir(s.files.path)
}

// Close closes the database and frees the folder.
func (s *Store) Close() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.checkpoints.stop()
	s.files.disable() // SQLite is about to delete its log.

	var errs []error
	for _, db := range []*sql.DB{s.readers, s.writer} {
		if db != nil {
			errs = append(errs, db.Close())
		}
	}
	return errors.Join(append(errs, s.lock.Unlock())...)
}

// Check returns an error unless the database is in its place and answers.
func (s *Store) Check(ctx context.Context) error {
	if err := s.files.check(); err != nil {
		return err
	}
	var count int
	if err := s.readers.QueryRowContext(ctx, `SELECT count(*) FROM milestones`).Scan(&count); err != nil {
		return fault.NotSaved.Errorf("the database does not answer: %v", err)
	}
	return nil
}

// write runs one transaction, and returns once it is on disk.
func (s *Store) write(ctx context.Context, work func(*sql.Tx) error) error {
	return s.exclusively(func() error { return inTransaction(ctx, s.writer, work) })
}

// exclusively runs work that alters the database. A failure of the database comes back as [fault.NotSaved].
func (s *Store) exclusively(work func() error) error {
	s.writing.Lock()
	defer s.writing.Unlock()

	err := s.files.around(work)
	if err == nil {
		s.scheduleCheckpoint()
	}
	if _, explained := errors.AsType[*fault.Error](err); err == nil || explained {
		return err
	}
	return fault.NotSaved.Errorf("the database could not be written: %v", err)
}

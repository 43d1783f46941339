package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// These checks run before anything in a data folder is altered, so that a folder that is refused stays unchanged.

// checkWritable finds out now what SQLite would report only at the first edit.
func checkWritable(folder string) error {
	probe, err := os.CreateTemp(folder, "probe-")
	if err != nil {
		return notWritable(folder, err)
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		return notWritable(folder, err)
	}
	return nil
}

// checkFilesWritable must run before SQLite opens them: closing any handle drops the process's locks on a file.
func checkFilesWritable(database string) error {
	for _, path := range []string{database, database + "-wal", database + "-shm"} {
		file, err := os.OpenFile(path, os.O_RDWR, 0)
		if err == nil {
			err = file.Close()
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return notWritable(path, err)
		}
	}
	return nil
}

func notWritable(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot write to %s (%w); give this user the right to, or name another folder with --data", path, err)
}

// inspect refuses a database that is damaged, another program's, or from a later version.
func inspect(ctx context.Context, path string, latestSchema int64) error {
	if exists, err := checkPresent(path); !exists || err != nil {
		return err
	}

	// Even a reader makes files beside a database, unless it is told that there is no write-ahead log to read.
	mode := "mode=ro"
	if _, err := os.Stat(path + "-wal"); errors.Is(err, fs.ErrNotExist) {
		mode += "&immutable=1"
	}

	var schema int64
	err := withDatabase(path, mode, func(db *sql.DB) (err error) {
		if err := verify(ctx, db, "quick_check"); err != nil {
			return err
		}
		schema, err = schemaOf(ctx, db)
		return err
	})

	switch {
	case isDamage(err):
		return damaged(path, err)
	case err != nil:
		return fmt.Errorf("cannot open %s: %w", path, err)
	case schema > latestSchema:
		return fmt.Errorf("%s is from a later version of Monorail (schema %d; this one reads to %d), "+
			"and has been left as it is; use that version, or a later one", path, schema, latestSchema)
	}
	return nil
}

// checkPresent refuses a database that has been emptied, or whose log is alone. SQLite would delete that log.
func checkPresent(path string) (exists bool, err error) {
	const minSize = 512 // of one page, in bytes

	file, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 {
			return false, damaged(path, damage("it is missing, but its latest changes are beside it"))
		}
		return false, nil
	case err != nil:
		return false, err
	case file.Size() < minSize:
		return true, damaged(path, damage(fmt.Sprintf("it has %d bytes", file.Size())))
	}
	return true, nil
}

func damaged(path string, cause error) error {
	return fmt.Errorf("%s is damaged (%w), and has been left as it is; serve a backup with --data, "+
		"or move %s* elsewhere to start afresh", path, cause, filepath.Base(path))
}

// schemaOf reads goose's table itself, because goose would make one that is missing.
func schemaOf(ctx context.Context, db *sql.DB) (version int64, err error) {
	var tables, versionTables int
	const count = `SELECT count(*), count(*) FILTER (WHERE name = 'goose_db_version') FROM sqlite_schema`
	if err := db.QueryRowContext(ctx, count).Scan(&tables, &versionTables); err != nil || tables == 0 {
		return 0, err
	}
	if versionTables == 0 {
		return 0, errors.New("it is another program's database")
	}
	err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	return version, err
}

// damage is the first thing that one of SQLite's checks found.
type damage string

func (d damage) Error() string {
	return string(d)
}

// verify runs quick_check, or integrity_check, which also holds each index against its table.
func verify(ctx context.Context, db *sql.DB, check string) error {
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA "+check+"(1)").Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	// A line that names the database may come first.
	return damage(verdict[strings.LastIndex(verdict, "\n")+1:])
}

func isDamage(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		const primaryCode = 0xff
		code := failure.Code() & primaryCode
		return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB
	}
	_, found := errors.AsType[damage](err)
	return found
}

func withDatabase(path, options string, read func(*sql.DB) error) error {
	db, err := sql.Open("sqlite", dataSource(path, options))
	if err != nil {
		return err
	}
	return errors.Join(read(db), db.Close())
}

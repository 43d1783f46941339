package server

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/store"
	"github.com/monorail/monorail/server/internal/uploads"
)

// Backup copies a data folder, which a server may be using, to a new one. The
// target appears whole or not at all.
func Backup(ctx context.Context, dataFolder, target string) (layouts, files int, err error) {
	target = filepath.Clean(target)
	if _, err := os.Lstat(target); !errors.Is(err, fs.ErrNotExist) {
		return 0, 0, fault.Invalid.At(target, "exists already; name a new folder for each backup")
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return 0, 0, err
	}
	partial, err := os.MkdirTemp(filepath.Dir(target), filepath.Base(target)+".partial-")
	if err != nil {
		return 0, 0, err
	}
	defer os.RemoveAll(partial) // Once it is renamed there is nothing to remove.

	// The database goes first. A file is stored before any layout refers to it, and is
	// never altered or deleted, so the folder then has all that the copy needs.
	if layouts, err = store.Backup(ctx, dataFolder, partial); err != nil {
		return 0, 0, err
	}
	if files, err = uploads.Backup(dataFolder, partial); err != nil {
		return 0, 0, err
	}
	return layouts, files, os.Rename(partial, target)
}

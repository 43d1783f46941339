package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange"
)

type outputFlag struct {
	Output string `short:"o" default:"-" placeholder:"OUT" help:"The file to write, in place of standard output. Its ending picks the format."`
}

// isSameFile says whether an output is the input, under any name or link, or redirected to standard input.
func (p *program) isSameFile(input, output string) bool {
	written, err := os.Stat(output)
	if output == standardStream || err != nil || !written.Mode().IsRegular() {
		return false
	}

	read, err := os.Stat(input)
	if redirected, isFile := p.stdin.(*os.File); isFile && input == standardStream {
		read, err = redirected.Stat()
	}
	return err == nil && os.SameFile(read, written)
}

func wouldDestroyInput(output string) error {
	return fault.Invalid.At(output, "is the input too, which would be lost; give -o another name")
}

// writeOutput leaves a file either as it was or wholly written. A name that cannot be used is bad input, and a failed write is not.
func (p *program) writeOutput(name string, content interchange.File) error {
	if name == standardStream {
		return content.Stream(p.stdout)
	}

	err := writeFile(name, content)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission), errors.Is(err, errIsFolder):
		return fault.Invalid.At(name, "%v", withoutPath(err))
	default:
		return fmt.Errorf("%s could not be written: %w", name, withoutPath(err))
	}
}

var errIsFolder = errors.New("is a directory")

func writeFile(name string, content interchange.File) error {
	old, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replaceFile(name, nil, content)
	case err != nil:
		return err
	case old.IsDir():
		return errIsFolder
	}

	// A rename would bypass a read-only file, which is how version control marks files that are not checked out.
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() { // A pipe or a device cannot be replaced.
		return cmp.Or(content.Stream(file), file.Close())
	}
	if err := file.Close(); err != nil {
		return err
	}

	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	return replaceFile(target, old, content)
}

// replaceFile writes a new file beside the old one, which is nil if there is none, and then gives it the name.
func replaceFile(name string, old fs.FileInfo, content interchange.File) error {
	// Unlike os.CreateTemp, this gives the permissions that any new file would have.
	partial := filepath.Join(filepath.Dir(name), ".monorail-"+rand.Text()+".tmp")
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(partial) // Once it is renamed there is nothing to remove.

	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // Some file systems have no permissions.
	}
	if err := cmp.Or(content.Stream(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(partial, name)
}

// Package uploads keeps the models, images and sounds that designers bring: each
// is checked, and then stored once as a file named by its SHA-256.
package uploads

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"github.com/monorail/monorail/editor/fault"
)

const folderName = "uploads"

var hashPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Folder is the uploads of one data folder. It is safe for concurrent use.
type Folder struct {
	stored   string
	incoming string // holds files that are still arriving, on the same disk so that they can be renamed
}

// Upload describes a stored file.
type Upload struct {
	Hash    string  `json:"hash"`
	Content content `json:"content"`
	Size    int64   `json:"size"`
	dimensions
}

// Open opens the uploads in a data folder, and deletes those that a crash left
// half written. The caller must hold the data folder's lock.
func Open(dataFolder string) (*Folder, error) {
	stored := filepath.Join(dataFolder, folderName)
	f := &Folder{stored: stored, incoming: filepath.Join(stored, "incoming")}
	err := errors.Join(os.RemoveAll(f.incoming), os.MkdirAll(f.incoming, 0o700), syncFolder(dataFolder))
	if err != nil {
		return nil, fmt.Errorf("cannot prepare the folder for uploads: %w", err)
	}
	return f, nil
}

// Add checks and stores a file, and returns once it is on disk. A declaredSize
// that is past the limit is refused at once; it is negative if it is not known.
// The body's own errors are returned as they are, if they are a [fault.Error].
func (f *Folder) Add(body io.Reader, declaredSize int64, purpose Purpose) (Upload, error) {
	buffered := bufio.NewReader(body)
	head, err := buffered.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return Upload{}, err
	}
	format, err := purpose.admit(head)
	if err != nil {
		return Upload{}, err
	}
	if err := format.content.checkSize(declaredSize); err != nil {
		return Upload{}, err
	}

	upload, err := f.store(buffered, format)
	if _, explained := errors.AsType[*fault.Error](err); err == nil || explained {
		return upload, err
	}
	return Upload{}, fault.NotSaved.Errorf("the file could not be written: %v", err)
}

func (f *Folder) store(body io.Reader, format format) (Upload, error) {
	file, err := os.CreateTemp(f.incoming, "")
	if err != nil {
		return Upload{}, err
	}
	defer os.Remove(file.Name()) // Once it is renamed there is nothing to remove.
	defer file.Close()

	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(file, hash), io.LimitReader(body, format.content.maxSize()+1))
	if err != nil {
		return Upload{}, err
	}
	if err := format.content.checkSize(size); err != nil {
		return Upload{}, err
	}

	upload := Upload{Hash: hex.EncodeToString(hash.Sum(nil)), Content: format.content, Size: size}
	if upload.dimensions, err = format.inspect(io.NewSectionReader(file, 0, size)); err != nil {
		return Upload{}, err
	}
	return upload, f.keep(file, upload.Hash)
}

// keep gives a file its name only when it is on disk, so that a hash never names half a file.
func (f *Folder) keep(file *os.File, hash string) error {
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	// Windows cannot replace a file that is being read, but that one has the same bytes.
	if err := os.Rename(file.Name(), filepath.Join(f.stored, hash)); err != nil && !f.Has(hash) {
		return err
	}
	return syncFolder(f.stored)
}

// syncFolder makes a folder's new names durable. Windows has no call for it.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// IsEmpty says whether nothing has been uploaded.
func (f *Folder) IsEmpty() bool {
	entries, _ := os.ReadDir(f.stored) // One that cannot be read has nothing to give.
	return !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return hashPattern.MatchString(entry.Name()) })
}

// Has reports whether a file is stored.
func (f *Folder) Has(hash string) bool {
	if !hashPattern.MatchString(hash) {
		return false
	}
	_, err := os.Stat(filepath.Join(f.stored, hash))
	return err == nil
}

// Get opens a stored file, which the caller must close. One that is not here is [fs.ErrNotExist].
func (f *Folder) Get(hash string) (file *os.File, mediaType string, err error) {
	if !hashPattern.MatchString(hash) {
		return nil, "", fs.ErrNotExist
	}
	if file, err = os.Open(filepath.Join(f.stored, hash)); err != nil {
		return nil, "", err
	}

	if format, known := recognise(readAt(file, 0, headSize)); known {
		return file, format.mediaType, nil
	}
	return file, "application/octet-stream", nil
}

package uploads

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/expect"
)

const unknownSize = -1

var anything = purposes[""]

func newFolder(t *testing.T) *Folder {
	t.Helper()
	folder, err := Open(t.TempDir())
	expect.NoError(t, err)
	return folder
}

func add(folder *Folder, file string, purpose Purpose) (Upload, error) {
	incoming, err := folder.Receive(strings.NewReader(file), unknownSize, purpose)
	if err != nil {
		return Upload{}, err
	}
	defer incoming.Discard()
	return incoming.Upload, incoming.Keep()
}

// filesIn lists a folder's files, finished or not.
func filesIn(t *testing.T, folder *Folder) (names []string) {
	t.Helper()
	expect.NoError(t, filepath.WalkDir(folder.stored, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, entry.Name())
		}
		return err
	}))
	return names
}

func expectRefusal(t *testing.T, err error, code fault.Code, part string) {
	t.Helper()
	if problem := fault.From(err); problem.Code != code || !strings.Contains(problem.Message, part) {
		t.Errorf("got %v (%s), want %q (%s)", err, problem.Code, part, code)
	}
}

package uploads

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/monorail/monorail/editor/fault"
)

const unknownSize = -1

var anything = purposes[""]

func newFolder(t *testing.T) *Folder {
	t.Helper()
	folder, err := Open(t.TempDir())
	must(t, err)
	return folder
}

func add(folder *Folder, file string, purpose Purpose) (Upload, error) {
	return folder.Add(strings.NewReader(file), unknownSize, purpose)
}

// filesIn lists a folder's files, finished or not.
func filesIn(t *testing.T, folder *Folder) (names []string) {
	t.Helper()
	must(t, filepath.WalkDir(folder.stored, func(_ string, entry fs.DirEntry, err error) error {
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

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

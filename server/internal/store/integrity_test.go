package store

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/server/internal/expect"
)

const pageSize = 4096

// usedFolder has a layout, and what a statement did. With crashed, it is as a kill leaves it: all is still in the log.
func usedFolder(t *testing.T, statement string, crashed bool) string {
	t.Helper()
	folder := t.TempDir()
	s, err := Open(t.Context(), folder)
	expect.NoError(t, err)
	create(t, s, editortest.Document(t).Layout)
	_, err = s.writer.Exec(statement)
	expect.NoError(t, err)

	defer func() { expect.NoError(t, s.Close()) }()
	if crashed {
		copied := t.TempDir()
		expect.NoError(t, os.CopyFS(copied, os.DirFS(folder)))
		return copied
	}
	return folder
}

// contentsOf leaves out the index of the log, which holds no data and which every reader rebuilds.
func contentsOf(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	expect.NoError(t, err)
	contents := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		expect.NoError(t, err)
		contents[entry.Name()] = string(content)
	}
	delete(contents, databaseFile+"-shm")
	return contents
}

func expectRefusedAndUntouched(t *testing.T, folder, want string) {
	t.Helper()
	before := contentsOf(t, folder)

	// The second try shows that the first freed the folder.
	for range 2 {
		_, err := Open(t.Context(), folder)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Fatalf("got %v, want one line with %q", err, want)
		}
	}
	expect.Equal(t, "the folder", contentsOf(t, folder), before)
}

func expectNoBackup(t *testing.T, folder, want string) {
	t.Helper()
	if _, _, err := Backup(t.Context(), folder, t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("a backup gave %v, want %q", err, want)
	}
}

func TestADatabaseFromALaterVersionIsRefusedAndLeftAlone(t *testing.T) {
	for _, crashed := range []bool{false, true} {
		folder := usedFolder(t, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`, crashed)
		expectRefusedAndUntouched(t, folder, "monorail.db is from a later version of Monorail (schema 999")
	}
}

func TestADamagedDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	for name, spoil := range map[string]func([]byte) []byte{
		"text":      func([]byte) []byte { return bytes.Repeat([]byte("not a database\n"), 100) },
		"emptied":   func([]byte) []byte { return nil },
		"cut short": func(file []byte) []byte { return file[:len(file)/2] },
		"a page of noise": func(file []byte) []byte {
			copy(file[len(file)-3*pageSize:], bytes.Repeat([]byte{0xa5}, pageSize))
			return file
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder := usedFolder(t, `SELECT 1`, false)
			path := filepath.Join(folder, databaseFile)
			file, err := os.ReadFile(path)
			expect.NoError(t, err)
			expect.NoError(t, os.WriteFile(path, spoil(file), 0o600))

			expectRefusedAndUntouched(t, folder, path+" is damaged (")
			if name != "a page of noise" { // That page is an index's, which a backup rebuilds.
				expectNoBackup(t, folder, path+" is damaged (")
			}
		})
	}
}

func TestALogIsNeverLostToADatabaseThatIsEmptiedOrGone(t *testing.T) {
	for _, spoil := range []func(string) error{os.Remove, func(path string) error { return os.Truncate(path, 0) }} {
		folder := usedFolder(t, `SELECT 1`, true)
		expect.NoError(t, spoil(filepath.Join(folder, databaseFile)))

		before := contentsOf(t, folder)
		expectNoBackup(t, folder, "is damaged")
		expect.Equal(t, "the folder after a backup", contentsOf(t, folder), before)
		expectRefusedAndUntouched(t, folder, "is damaged")
	}
}

func TestAnotherProgramsDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	folder := t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(folder, lockFile), nil, 0o600))
	expect.NoError(t, withDatabase(filepath.Join(folder, databaseFile), "", func(db *sql.DB) error {
		_, err := db.Exec(`CREATE TABLE recipes (name TEXT)`)
		return err
	}))

	expectRefusedAndUntouched(t, folder, "it is another program's database")
}

func TestAFolderThatWasLeftByAKillOpensWhole(t *testing.T) {
	list, err := open(t, usedFolder(t, `SELECT 1`, true)).List(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, "layouts", len(list), 1)
}

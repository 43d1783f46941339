package store

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/server/internal/expect"
)

func TestPragmasAreInForce(t *testing.T) {
	s := open(t, t.TempDir())
	pools := map[string]*sql.DB{"writer": s.writer, "readers": s.readers}

	for _, row := range []struct{ pragma, writer, readers string }{
		{"busy_timeout", "5000", "5000"},
		{"journal_mode", "wal", "wal"},
		{"synchronous", "2", "2"}, // FULL
		{"fullfsync", "1", "1"},
		{"foreign_keys", "1", "1"},
		{"query_only", "0", "1"},
	} {
		for pool, want := range map[string]string{"writer": row.writer, "readers": row.readers} {
			var got string
			expect.NoError(t, pools[pool].QueryRow("PRAGMA "+row.pragma).Scan(&got))
			if got != want {
				t.Errorf("%s of the %s is %s, want %s", row.pragma, pool, got, want)
			}
		}
	}
}

func TestAWriteTakesItsLockAtOnceAndBlocksNoReader(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder)
	rival, err := sql.Open("sqlite", filepath.Join(folder, databaseFile))
	expect.NoError(t, err)
	defer rival.Close()

	expect.NoError(t, s.write(t.Context(), func(*sql.Tx) error {
		_, err := rival.Exec(`INSERT INTO milestones VALUES ('rival')`)
		if err == nil || !strings.Contains(err.Error(), "locked") {
			t.Errorf("a rival write gave %v, want the database to be locked", err)
		}
		return s.Check(t.Context())
	}))
}

func TestASecondServerIsRefusedUntilTheFirstCloses(t *testing.T) {
	folder := t.TempDir()
	first := open(t, folder)

	_, err := Open(t.Context(), folder)
	if want := "another Monorail server is using the data folder " + folder; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Fatalf("got %v, want %s", err, want)
	}

	expect.NoError(t, first.Close())
	expect.NoError(t, open(t, folder).Check(t.Context()))
}

func TestTheFolderMayHaveAnyName(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "50% off? #1 & 駅")
	create(t, open(t, folder), editortest.Document(t).Layout)

	if _, err := os.Stat(filepath.Join(folder, databaseFile)); err != nil {
		t.Errorf("the database is not in its folder: %v", err)
	}
}

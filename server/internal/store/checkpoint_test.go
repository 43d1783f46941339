package store

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/server/internal/expect"
)

const promisedDelay = 5 * time.Second

// layoutsInACopy counts the layouts in a copy of the database's own file, made without its log.
func layoutsInACopy(t *testing.T, s *Store) int {
	t.Helper()
	synctest.Wait()
	file, err := os.ReadFile(s.files.path)
	expect.NoError(t, err)
	folder := t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(folder, databaseFile), file, 0o600))

	list, err := open(t, folder).List(t.Context())
	expect.NoError(t, err)
	return len(list)
}

func TestTheDatabaseAloneIsWholeSoonAfterAWriteAndTheLogIsEmpty(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		for count := 1; count <= 2; count++ {
			create(t, s, editortest.Document(t).Layout)
			time.Sleep(promisedDelay)
			expect.Equal(t, "layouts", layoutsInACopy(t, s), count)

			log, err := os.Stat(s.files.path + "-wal")
			expect.NoError(t, err)
			expect.Equal(t, "bytes in the log", log.Size(), 0)
		}
	})
}

func TestWritesThatNeverPauseReachTheDatabaseToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		for range 10 {
			create(t, s, editortest.Document(t).Layout)
			time.Sleep(time.Second)
		}
		expect.Equal(t, "it has those from five seconds ago", layoutsInACopy(t, s) >= 6, true)
	})
}

func TestACheckpointThatAReaderHeldUpIsTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		reading, err := s.readers.Begin()
		expect.NoError(t, err)
		expect.NoError(t, reading.QueryRow(`SELECT count(*) FROM layouts`).Scan(new(int)))
		create(t, s, editortest.Document(t).Layout)

		time.Sleep(time.Minute)
		expect.NoError(t, reading.Rollback())
		time.Sleep(promisedDelay)
		expect.Equal(t, "layouts", layoutsInACopy(t, s), 1)
	})
}

func TestALogWhoseLastTransactionIsTornOpensWithAllBeforeIt(t *testing.T) {
	const (
		frameSize = 24 + pageSize
		// The last transaction takes several frames.
		twoCommits = `INSERT INTO milestones VALUES ('kept'); INSERT INTO milestones VALUES (hex(zeroblob(10000)))`
	)
	flip := func(fromEnd int) func([]byte) []byte {
		return func(log []byte) []byte {
			log[len(log)-fromEnd] ^= 0xff
			return log
		}
	}

	for name, tear := range map[string]func([]byte) []byte{
		"cut short in a frame":    func(log []byte) []byte { return log[:len(log)-100] },
		"with a bad last frame":   flip(1),
		"with a bad earlier page": flip(2*frameSize + 1),
		// An earlier frame of the transaction now looks like a commit, with more after it.
		"with a bad frame header": flip(3*frameSize - 7),
	} {
		folder := usedFolder(t, twoCommits, true)
		path := filepath.Join(folder, databaseFile+"-wal")
		log, err := os.ReadFile(path)
		expect.NoError(t, err)
		expect.NoError(t, os.WriteFile(path, tear(log), 0o600))

		var names string
		expect.NoError(t, open(t, folder).readers.QueryRow(`SELECT group_concat(name) FROM milestones`).Scan(&names))
		expect.Equal(t, name, names, "kept")
	}
}

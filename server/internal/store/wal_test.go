package store

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/monorail/monorail/server/internal/expect"
)

const (
	frameSize = frameHeadSize + pageSize
	// twoCommits ends with a transaction of several frames, which follows one that adds a milestone.
	twoCommits = `INSERT INTO milestones VALUES ('kept'); INSERT INTO milestones VALUES (hex(zeroblob(10000)))`
)

// crashedWith is a folder that a kill left, and whose log was then altered.
func crashedWith(t *testing.T, statements string, alter func(log []byte) []byte) string {
	t.Helper()
	folder := usedFolder(t, statements, true)
	path := filepath.Join(folder, databaseFile+"-wal")
	log, err := os.ReadFile(path)
	expect.NoError(t, err)
	expect.NoError(t, os.WriteFile(path, alter(log), 0o600))
	return folder
}

func flip(offset int) func([]byte) []byte {
	return func(log []byte) []byte {
		log[(offset+len(log))%len(log)] ^= 0xff
		return log
	}
}

func TestALogThatWouldLoseSavedChangesIsRefusedAndLeftAlone(t *testing.T) {
	const header, third = "the header of its -wal file is spoilt", "frame 3 of its -wal file is spoilt"
	const thirdFrame = logHeaderSize + 2*frameSize
	for _, row := range []struct {
		alter func([]byte) []byte
		want  string
	}{
		{flip(0), header},
		{flip(17), header},
		{func(log []byte) []byte { return make([]byte, len(log)) }, header},
		{flip(thirdFrame + 9), third},
		{flip(thirdFrame + 20), third},
		{flip(thirdFrame + 1000), third},
	} {
		folder := crashedWith(t, twoCommits, row.alter)
		expectNoBackup(t, folder, row.want)
		expectRefusedAndUntouched(t, folder, "monorail.db is damaged ("+row.want)
	}
}

func TestALogWhoseLastWriteWasCutShortOpensWithAllBeforeIt(t *testing.T) {
	const restarted = `INSERT INTO milestones VALUES (hex(zeroblob(99999))); DELETE FROM milestones; PRAGMA wal_checkpoint(RESTART);`
	for name, folder := range map[string]string{
		"in a frame":             crashedWith(t, twoCommits, func(log []byte) []byte { return log[:len(log)-100] }),
		"with its last unsound":  crashedWith(t, twoCommits, flip(-1)),
		"out of order":           crashedWith(t, twoCommits, flip(-2*frameSize-1)),
		"over an earlier pass":   usedFolder(t, restarted+`INSERT INTO milestones VALUES ('kept')`, true),
		"before its first frame": crashedWith(t, twoCommits+`; PRAGMA wal_checkpoint`, func([]byte) []byte { return make([]byte, logHeaderSize) }),
	} {
		var kept int
		expect.NoError(t, open(t, folder).readers.QueryRow(`SELECT count(*) FROM milestones WHERE name = 'kept'`).Scan(&kept))
		expect.Equal(t, name, kept, 1)
	}
}

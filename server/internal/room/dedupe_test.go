package room

import (
	"fmt"
	"testing"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/store"
)

// numbered is a rename that the client "tab" sends.
func numbered(seq int, name string) string {
	return fmt.Sprintf(`{"client":"tab","seq":%d,%s`, seq, editortest.Rename(name)[1:])
}

func TestADifferentCommandUnderAUsedSeqRunsAndOnlyOnce(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		s.run(numbered(1, "First"))
		s.run(numbered(1, "Second"))
		expect.Equal(t, "name", s.snapshot().Layout.Name, "Second")

		s.reopen()
		s.run(numbered(1, "First"))
		expect.Equal(t, "revision once both are sent again", s.run(numbered(1, "Second")).Revision, 2)
	})
}

func TestAStrayHighSeqSilencesNobody(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		s.run(numbered(1e9, "Stray"))
		const edits = 2 * thinningInterval
		for seq := 1; seq <= edits; seq++ {
			s.run(numbered(seq, fmt.Sprint("Name ", seq)))
		}

		s.reopen()
		s.run(numbered(edits-1, fmt.Sprint("Name ", edits-1)))
		expect.Equal(t, "revision", s.snapshot().Revision, edits+1)
	})
}

func TestACommandIsTheSameHoweverItsJSONIsWritten(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		s.run(`{"type":"addStation","client":"tab","seq":1,"track":"main","position":[5000,0,0]}`)
		again := s.run(`{"position": [5e3, 0.0, 0], "track": "m\u0061in", "since": 0, "seq": 1, "client": "tab", "type": "addStation"}`)
		expect.Equal(t, "revision", again.Revision, 1)
	})
}

func TestACommandThatChangedNothingDoesNotRunAgainAfterALaterChange(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		unchanged := numbered(1, s.snapshot().Layout.Name)
		s.run(unchanged)
		s.run(numbered(2, "Later"))

		s.reopen()
		s.run(unchanged)
		expect.Equal(t, "name", s.snapshot().Layout.Name, "Later")
	})
}

func TestACommandThatWasNotSavedRunsWhenItIsSentAgainAfterALaterOne(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		s.store.beforeCommit = diskFull
		_, err := s.try(numbered(1, "Retried"))
		expect.Equal(t, "error", codeOf(err), fault.NotSaved)
		s.store.beforeCommit = nil

		s.run(numbered(2, "Later"))
		s.run(numbered(1, "Retried"))
		expect.Equal(t, "name", s.snapshot().Layout.Name, "Retried")
	})
}

func TestACommandTooOldToRecogniseIsRefusedAndNotAcknowledged(t *testing.T) {
	withHub(t, func(t *testing.T, s *testHub) {
		const edits = 2 * thinningInterval
		for seq := 1; seq <= edits; seq++ {
			s.run(numbered(seq, fmt.Sprint(seq)))
		}

		const lastForgotten = edits - store.ReceiptsKept
		_, err := s.try(numbered(lastForgotten, fmt.Sprint(lastForgotten)))
		expect.Equal(t, "error", codeOf(err), fault.NotNow)
		expect.Equal(t, "revision after the oldest that is known", s.run(numbered(lastForgotten+1, fmt.Sprint(lastForgotten+1))).Revision, edits)
	})
}

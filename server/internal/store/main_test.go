package store

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/server/internal/expect"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

func open(t *testing.T, folder string) *Store {
	t.Helper()
	s, err := Open(t.Context(), folder)
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, s.Close()) })
	return s
}

func create(t *testing.T, s *Store, source *layout.Layout) string {
	t.Helper()
	id, err := s.Create(t.Context(), source)
	expect.NoError(t, err)
	return id
}

// commitOf runs a command, and returns what a room would store for it.
func commitOf(t *testing.T, document *editor.Document, revision int64, command string) (Commit, *editor.Document) {
	t.Helper()
	result := editortest.Execute(t, document, command)
	result.Change.Revision = revision
	result.Change.Origin = editor.Origin{Author: "ann", Client: "tab", Seq: 10 * revision}
	return Commit{
		Entry: result.Change, Step: result.Change, Records: result.Records, Name: result.Document.Layout.Name,
	}, result.Document
}

func expectFault(t *testing.T, err error, want fault.Code) {
	t.Helper()
	if err == nil || fault.From(err).Code != want {
		t.Errorf("got the error %v, want one with the code %s", err, want)
	}
}

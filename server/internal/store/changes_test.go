package store

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/server/internal/expect"
)

func expectStored(t *testing.T, s *Store, id string, want *layout.Layout, wantRevision int64, wantLog Log) {
	t.Helper()
	loaded, revision, err := s.Load(t.Context(), id)
	expect.NoError(t, err)
	log, err := s.Log(t.Context(), id)
	expect.NoError(t, err)

	if revision != wantRevision {
		t.Errorf("the revision is %d, want %d", revision, wantRevision)
	}
	if diff := cmp.Diff(want, loaded); diff != "" {
		t.Errorf("the layout (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(wantLog, log); diff != "" {
		t.Errorf("the log (-want +got):\n%s", diff)
	}
}

func TestChangesSurviveReopening(t *testing.T) {
	folder, document := t.TempDir(), editortest.Document(t)
	s := open(t, folder)
	id := create(t, s, document.Layout)

	want := Log{LastSeq: map[string]int64{"tab": 40}}
	for i, command := range []string{
		editortest.Set("station", "west", `{"name":"<Docks> & 駅"}`),
		`{"type":"addStation","track":"main","position":[5000,300,0]}`,
		`{"type":"deletePoint","track":"main","point":"p1"}`,
		editortest.Delete("train", "red"),
	} {
		var commit Commit
		commit, document = commitOf(t, document, int64(i+1), command)
		expect.NoError(t, s.Commit(t.Context(), id, commit))
		want.Changes = append(want.Changes, commit.Entry)
	}
	expect.NoError(t, s.Close())

	expectStored(t, open(t, folder), id, document.Layout, 4, want)
}

func TestAnEntryCanStandInForTheOneBefore(t *testing.T) {
	s, document := open(t, t.TempDir()), editortest.Document(t)
	id := create(t, s, document.Layout)
	first, document := commitOf(t, document, 1, editortest.Set("station", "west", `{"wait":6}`))
	second, document := commitOf(t, document, 2, editortest.Set("station", "west", `{"wait":7}`))
	second.Entry, second.Replaces = second.Entry.After(&first.Entry), 1

	expect.NoError(t, s.Commit(t.Context(), id, first))
	expect.NoError(t, s.Commit(t.Context(), id, second))

	want := Log{Changes: []editor.Change{second.Entry}, LastSeq: map[string]int64{"tab": 20}}
	expectStored(t, s, id, document.Layout, 2, want)
}

func TestAWriteThatFailsHalfWayLeavesNothing(t *testing.T) {
	s, document := open(t, t.TempDir()), editortest.Document(t)
	id := create(t, s, document.Layout)
	_, err := s.writer.Exec(`CREATE TRIGGER full BEFORE INSERT ON clients BEGIN SELECT RAISE(ABORT, 'full'); END`)
	expect.NoError(t, err)

	commit, _ := commitOf(t, document, 1, editortest.Delete("train", "red"))
	expectFault(t, s.Commit(t.Context(), id, commit), fault.NotSaved)

	expectStored(t, s, id, document.Layout, 0, Log{LastSeq: map[string]int64{}})
}

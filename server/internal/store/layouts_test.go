package store

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/samples"
	"github.com/monorail/monorail/server/internal/expect"
)

func TestALayoutComesBackAsItWasStored(t *testing.T) {
	empty, err := samples.Layout("")
	expect.NoError(t, err)
	awkward := editortest.Document(t,
		editortest.Set("station", "west", `{"name":"<駅> & \"🚝\"","offset":0.30000000000000004,"legSpeed":12.5}`),
		editortest.Set("train", "red", `{"wagons":[]}`),
		`{"type":"edit","ops":[{"op":"create","kind":"track","id":"bare","fields":{"name":"Bare"}}]}`,
		`{"type":"insertPoint","track":"main","distance":1234.5}`,
	).Layout
	s := open(t, t.TempDir())

	for _, source := range append(samples.Layouts(), empty, awkward) {
		loaded, revision, err := s.Load(t.Context(), create(t, s, source))
		expect.NoError(t, err)
		if diff := cmp.Diff(source, loaded); diff != "" || revision != 0 {
			t.Errorf("%s came back at revision %d (-stored +loaded):\n%s", source.Name, revision, diff)
		}
	}
}

func TestTheListCountsRecordsAndPutsTheLastEditedFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, document, began := open(t, t.TempDir()), editortest.Document(t), time.Now()
		older := create(t, s, document.Layout)
		time.Sleep(time.Minute)
		newer := create(t, s, document.Layout)
		time.Sleep(time.Minute)
		commit, _ := commitOf(t, document, 1, editortest.Delete("train", "red"))
		expect.NoError(t, s.Commit(t.Context(), older, commit))

		got, err := s.List(t.Context())
		expect.NoError(t, err)
		want := []Summary{
			{ID: older, Name: "Test line", Revision: 1, UpdatedAt: time.Now(), Tracks: 1, Stations: 3},
			{ID: newer, Name: "Test line", UpdatedAt: began.Add(time.Minute), Tracks: 1, Stations: 3, Trains: 1},
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("the list (-want +got):\n%s", diff)
		}
	})
}

func TestADeletedLayoutIsMissingUntilItIsRestored(t *testing.T) {
	s, document := open(t, t.TempDir()), editortest.Document(t)
	id := create(t, s, document.Layout)
	commit, _ := commitOf(t, document, 1, editortest.Delete("train", "red"))

	expect.NoError(t, s.Delete(t.Context(), id))
	_, _, err := s.Load(t.Context(), id)
	expectFault(t, err, fault.Missing)
	expectFault(t, s.Commit(t.Context(), id, commit), fault.Missing)
	expectFault(t, s.Delete(t.Context(), id), fault.Missing)

	expect.NoError(t, s.Restore(t.Context(), id))
	restored, _, err := s.Load(t.Context(), id)
	expect.NoError(t, err)
	if diff := cmp.Diff(document.Layout, restored); diff != "" {
		t.Errorf("the restored layout (-want +got):\n%s", diff)
	}
}

func TestADamagedLayoutIsNeitherLoadedNorBlamedOnTheRequest(t *testing.T) {
	s := open(t, t.TempDir())
	for _, damage := range []string{
		`DELETE FROM records WHERE layout = ? AND kind = 'config'`,
		`UPDATE records SET fields = '{"wait":' WHERE layout = ? AND id = 'west'`,
	} {
		id := create(t, s, editortest.Document(t).Layout)
		_, err := s.writer.Exec(damage, id)
		expect.NoError(t, err)

		_, _, err = s.Load(t.Context(), id)
		expectFault(t, err, fault.Internal)
	}
}

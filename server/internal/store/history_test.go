package store

import (
	"fmt"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/expect"
)

// historyFixture is a layout whose first station's wait, in seconds, equals the revision.
type historyFixture struct {
	t        *testing.T
	store    *Store
	id       string
	document *editor.Document
	revision int64
}

func newHistoryFixture(t *testing.T) *historyFixture {
	d := &historyFixture{t: t, store: open(t, t.TempDir())}
	_, err := d.store.writer.Exec(`PRAGMA synchronous = OFF`) // Thousands of commits would otherwise take long.
	expect.NoError(t, err)
	d.document = editortest.Document(t, editortest.Set("station", "west", `{"wait":0}`))
	d.id = create(t, d.store, d.document.Layout)
	return d
}

func (d *historyFixture) write(count int, apart time.Duration) {
	for range count {
		time.Sleep(apart)
		d.revision++
		var commit Commit
		command := editortest.Set("station", "west", fmt.Sprintf(`{"wait":%d}`, d.revision))
		commit, d.document = commitOf(d.t, d.document, d.revision, command)
		commit.Step.Author = []string{"ann", "bob"}[d.revision%2]
		expect.NoError(d.t, d.store.Commit(d.t.Context(), d.id, commit))
	}
}

func (d *historyFixture) moments(query HistoryQuery) (all []Moment) {
	for more := true; more; query.Before = all[len(all)-1].Revision {
		page, err := d.store.History(d.t.Context(), d.id, query)
		expect.NoError(d.t, err)
		all, more = append(all, page.Moments...), page.More
	}
	return all
}

func revisionsOf(moments []Moment) (revisions []int64) {
	for _, moment := range moments {
		revisions = append(revisions, moment.Revision)
	}
	return revisions
}

func TestOldHistoryIsThinnedButNamedMomentsAndRecentOnesStay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newHistoryFixture(t)
		d.write(71, time.Hour) // Three days from midnight: revisions 1 to 23, 24 to 47, and 48 to 71.
		expect.NoError(t, d.store.NameMoment(t.Context(), d.id, 30, "Approved"))
		time.Sleep(10*day + time.Hour)
		d.write(50+recentChanges, time.Second)
		expect.NoError(t, d.store.Thin(t.Context(), d.id))

		expect.Equal(t, "moments in all", len(d.moments(HistoryQuery{Before: math.MaxInt64})), recentChanges+6)
		old := d.moments(HistoryQuery{Before: 123})
		expect.Equal(t, "the old ones", revisionsOf(old), []int64{122, 121, 71, 47, 30, 23, 0})
		expect.Equal(t, "a day's summary", old[2].Summary, editor.Summary{
			Label: "Several changes", Authors: []editor.Author{{ID: "bob"}, {ID: "ann"}}, Steps: 24, Records: 1,
			Touched: []editor.Touched{{Key: editor.Key{Kind: "station", ID: "west"}}},
		})
		for _, revision := range revisionsOf(old) {
			past, err := d.store.LoadMoment(t.Context(), d.id, revision)
			expect.NoError(t, err)
			expect.Equal(t, "the wait then", past.Stations[0].Wait, float64(revision))
		}
		_, err := d.store.LoadMoment(t.Context(), d.id, 70)
		expectFault(t, err, fault.Missing)

		before, err := d.store.Log(t.Context(), d.id)
		expect.NoError(t, err)
		expect.Equal(t, "tabs that are remembered", len(before.LastSeq), 1)

		expect.NoError(t, d.store.NameMoment(t.Context(), d.id, 30, ""))
		time.Sleep(366 * day)
		expect.NoError(t, d.store.Thin(t.Context(), d.id))
		old = d.moments(HistoryQuery{Before: 122})
		expect.Equal(t, "a year on, with no name", revisionsOf(old), []int64{121, 0})
		expect.Equal(t, "the steps that it stands for", old[0].Steps, 121)
		log, err := d.store.Log(t.Context(), d.id)
		expect.NoError(t, err)
		expect.Equal(t, "tabs that are remembered", len(log.LastSeq), 0)
	})
}

package server

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/socket"
)

// latestList waits out the spacing of the list's messages, and returns the last.
func latestList(t *testing.T, list *client) (latest protocol.Layouts) {
	t.Helper()
	elapse(listInterval)
	last := list.next()
	for list.waiting() > 0 {
		last = list.next()
	}
	expect.NoError(t, json.Unmarshal([]byte(last), &latest))
	return latest
}

func TestTheListFollowsPeopleRidesEditsAndTheBin(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		list := a.joinRoute("GET /api/live", nil)

		a.join("?author=a&name=" + url.QueryEscape("<b>Ann</b>"))
		first := latestList(t, list).Layouts[0]
		expect.Equal(t, "who is in it", first.People[0].Name, "<b>Ann</b>")
		expect.Equal(t, "running", first.Running, true)
		page := a.browse("GET /", "").Body.String()
		expectText(t, "the page", page, ">&lt;b&gt;Ann&lt;/b&gt;<")
		expectText(t, "the page", page, "Ride running")

		a.command(editortest.Rename("Renamed"))
		a.command(`{"type":"pause"}`)
		first = latestList(t, list).Layouts[0]
		expect.Equal(t, "name and running", []any{first.Name, first.Running}, []any{"Renamed", false})

		elapse(time.Hour)
		expect.Equal(t, "messages while nothing happens", list.waiting(), 0)

		a.send("DELETE /api/layouts/{id}", "")
		expect.Equal(t, "in the bin", latestList(t, list).Deleted, 1)
		a.send("POST /api/layouts", editortest.File)
		expect.Equal(t, "an import", latestList(t, list).Layouts[0].Name, "Test line")

		a.restart()
		expect.Equal(t, "when the server stops", list.closeStatus(), websocket.StatusGoingAway)
	})
}

func TestAPersonWhoseConnectionDiesIsAwayWithinSecondsAndThenGone(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		a.command(`{"type":"pause"}`)
		ann := a.join("?name=Ann")
		bob, _ := a.dial("?name=Bob", nil)
		_, _, err := bob.Read(t.Context()) // A socket answers pings only while it is being read.
		expect.NoError(t, err)
		ann.drain()

		elapse(socket.PersonPingInterval + socket.AwayTimeout)
		expectText(t, "after 6 s", ann.drain(), `"away":true`)
		elapse(socket.PingInterval)
		expectText(t, "after 26 s", ann.drain(), `"type":"left"`)
	})
}

func TestAPersonWhoKeepsSendingNeedsNoPingToCountAsThere(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		ann := a.join("?name=Ann")
		bob, _ := a.dial("?name=Bob", nil) // He never reads, and so would answer no ping.
		for range 5 {
			elapse(socket.PersonPingInterval - time.Second)
			expect.NoError(t, bob.Write(t.Context(), websocket.MessageText, []byte(`{"type":"presence"}`)))
		}
		expect.Equal(t, "he was away meanwhile", strings.Contains(ann.drain(), `"away":true`), false)

		elapse(socket.PersonPingInterval + socket.AwayTimeout)
		expectText(t, "once he is silent", ann.drain(), `"away":true`)
	})
}

package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/limit"
	"github.com/monorail/monorail/server/internal/socket"
)

func TestASocketPastTheLimitIsToldWhyAndFitsOnceAnotherCloses(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		expect.NoError(t, a.server.limits.Sockets.Take(limit.MaxSockets-1))
		last, late := a.join(""), a.join("")

		const refusal = `{"type":"error","error":{"code":"too_many","message":"this server has its 10000 sockets open; try again shortly"}}`
		expectJSON(t, "its only message", late.snapshot, refusal)
		expect.Equal(t, "close status", late.closeStatus(), websocket.StatusTryAgainLater)
		a.command(editortest.Rename("Still editable"))
		expectText(t, "what the last one hears", last.next(), "Still editable")

		expect.NoError(t, last.socket.Close(websocket.StatusNormalClosure, ""))
		synctest.Wait()
		expectText(t, "the next one's first message", a.join("").snapshot, `"type":"snapshot"`)
	})
}

func TestARequestPastTheLimitIsRefusedButHealthIsStillAnswered(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		expect.NoError(t, a.server.limits.Requests.Take(limit.MaxRequests-1))
		for range 2 {
			expect.Equal(t, "status of the last that fits", a.send(getExport, "").Code, http.StatusOK)
		}

		expect.NoError(t, a.server.limits.Requests.Take(1))
		reply := a.send(getExport, "")
		expectError(t, "one more", reply, 429, "this server has 4000 requests in progress; try again shortly")
		expect.Equal(t, "Retry-After", reply.Header().Get("Retry-After"), "1")
		expect.Equal(t, "health", a.send("GET /healthz", "").Code, http.StatusOK)
	})
}

func TestWithItsMemoryTakenTheServerRefusesLargeInputAndTakesSmallEdits(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		const refusal = "this server is taking in 640 MiB at once; try again shortly"
		padded := func(size int) string { return strings.Repeat(" ", size) + editortest.Rename("Padded") }
		expect.NoError(t, a.server.limits.Input.Take(limit.MaxInputBytes-limit.FreeBytes))

		check, tab := a.unchanged(), a.join("")
		expectError(t, "a command", a.send(postCommand, padded(3*limit.FreeBytes)), 429, refusal)
		expectError(t, "an import", a.send("POST /api/layouts", padded(3*limit.FreeBytes)), 429, refusal)
		tab.send(padded(3 * limit.FreeBytes))
		expectText(t, "a message", tab.next(), refusal)
		check()

		// Each of those gave back what it held.
		a.command(padded(limit.FreeBytes * 3 / 2))
		expect.NoError(t, a.server.limits.Input.Take(limit.FreeBytes))
		a.command(editortest.Rename("Small"))
	})
}

func TestAFloodOfRequestsWaitsInItsOwnQueueAndIsRefusedPastItsEnd(t *testing.T) {
	const pause = `{"type":"pause"}`
	for _, row := range []struct{ line, what string }{{postCommand, "commands"}, {getExport, "imports, exports and checks"}} {
		withApp(t, Options{}, func(t *testing.T, a *app) {
			queue := map[string]*limit.RequestQueue{postCommand: a.server.limits.Commands, getExport: a.server.limits.Jobs}[row.line]
			sendFrom := func(address string) *httptest.ResponseRecorder {
				request := a.request(row.line, pause, nil)
				request.RemoteAddr = address + ":4000"
				return a.serve(request)
			}

			// The flood's first request is still running, and all but three of the rest are waiting.
			flood := a.request(row.line, pause, nil)
			flood.RemoteAddr = "192.0.2.1:4000"
			leaveFirst, err := queue.Enter(flood, a.id)
			expect.NoError(t, err)
			var waiting sync.WaitGroup
			for range limit.MaxQueued - 4 {
				waiting.Go(func() {
					if leave, err := queue.Enter(flood, a.id); err == nil {
						leave()
					}
				})
			}
			for range 3 {
				waiting.Go(func() { expect.Equal(t, "status of one that waited", sendFrom("192.0.2.1").Code, http.StatusOK) })
			}
			synctest.Wait()

			expectError(t, "one more", sendFrom("192.0.2.1"), 429, "this address has 1000 "+row.what+" waiting already; try again shortly")
			expect.Equal(t, "status for someone else", sendFrom("192.0.2.2").Code, http.StatusOK)
			leaveFirst()
			waiting.Wait()
		})
	}
}

func TestNestingWithNoEndIsRefused(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		check, tab := a.unchanged(), a.join("")
		for _, deep := range []string{strings.Repeat("[", 1<<20), strings.Repeat(`{"a":`, 1<<18)} {
			for line, body := range map[string]string{
				postCommand:         `{"type":"edit","ops":` + deep,
				"POST /api/layouts": `{"format":"monorail","tracks":` + deep,
			} {
				reply := a.send(line, body)
				expect.Equal(t, line, reply.Code, http.StatusBadRequest)
				expectText(t, line, reply.Body.String(), "deep")
			}
			tab.send(`{"type":"presence","cursor":` + deep)
			expectText(t, "a message", tab.next(), "deep")
		}
		check()
	})
}

func TestNoGoroutineOutlivesASocketAndItsRoom(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		a.command(editortest.Rename("Warm")) // The database's pools now have all their connections.
		elapse(2 * socket.PingInterval * 2)
		before := goleak.IgnoreCurrent()

		polite, rude := a.join("?name=Ann&findings"), a.join("?frames=30")
		a.dial("?name=Deaf", nil)
		a.command(editortest.Rename("Busy"))
		expect.NoError(t, polite.socket.Close(websocket.StatusNormalClosure, ""))
		expect.NoError(t, rude.socket.CloseNow())

		elapse(5 * socket.PingInterval)
		expect.NoError(t, goleak.Find(before))
	})
}

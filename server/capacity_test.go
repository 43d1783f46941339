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
)

func TestASocketPastTheLimitIsToldWhyAndFitsOnceAnotherCloses(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		expect.NoError(t, a.server.capacity.sockets.take(mostSockets-1))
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
		expect.NoError(t, a.server.capacity.requests.take(mostRequests-1))
		for range 2 {
			expect.Equal(t, "status of the last that fits", a.send(getExport, "").Code, http.StatusOK)
		}

		expect.NoError(t, a.server.capacity.requests.take(1))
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
		expect.NoError(t, a.server.capacity.intake.take(mostIntake-freeBytes))

		check, tab := a.unchanged(), a.join("")
		expectError(t, "a command", a.send(postCommand, padded(3*freeBytes)), 429, refusal)
		expectError(t, "an import", a.send("POST /api/layouts", padded(3*freeBytes)), 429, refusal)
		tab.send(padded(3 * freeBytes))
		expectText(t, "a message", tab.next(), refusal)
		check()

		// Each of those gave back what it held.
		a.command(padded(freeBytes * 3 / 2))
		expect.NoError(t, a.server.capacity.intake.take(freeBytes))
		a.command(editortest.Rename("Small"))
	})
}

func TestAFloodOfRequestsWaitsInItsOwnLaneAndIsRefusedPastItsEnd(t *testing.T) {
	const pause = `{"type":"pause"}`
	for _, row := range []struct{ line, what string }{{postCommand, "commands"}, {getExport, "imports, exports and checks"}} {
		withApp(t, Options{}, func(t *testing.T, a *app) {
			gate := map[string]*turnstile{postCommand: a.server.capacity.commands, getExport: a.server.capacity.jobs}[row.line]
			sendFrom := func(address string) *httptest.ResponseRecorder {
				request := a.request(row.line, pause, nil)
				request.RemoteAddr = address + ":4000"
				return a.serve(request)
			}

			// The flood's first request is still running, and all but three of the rest are waiting.
			flooded := &lane{taken: make(chan struct{}, 1), requests: mostInLane - 3}
			flooded.taken <- struct{}{}
			gate.lanes[laneKey{address: "192.0.2.1", layout: a.id}] = flooded
			var waiting sync.WaitGroup
			for range 3 {
				waiting.Go(func() { expect.Equal(t, "status of one that waited", sendFrom("192.0.2.1").Code, http.StatusOK) })
			}
			synctest.Wait()

			expectError(t, "one more", sendFrom("192.0.2.1"), 429, "this address has 1000 "+row.what+" waiting already; try again shortly")
			expect.Equal(t, "status for someone else", sendFrom("192.0.2.2").Code, http.StatusOK)
			<-flooded.taken
			waiting.Wait()
			expect.Equal(t, "lanes that are kept", len(gate.lanes), 1)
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
		elapse(2 * heartbeat * 2)
		before := goleak.IgnoreCurrent()

		polite, rude := a.join("?name=Ann&findings"), a.join("?frames=30")
		a.dial("?name=Deaf", nil)
		a.command(editortest.Rename("Busy"))
		expect.NoError(t, polite.socket.Close(websocket.StatusNormalClosure, ""))
		expect.NoError(t, rude.socket.CloseNow())

		elapse(5 * heartbeat)
		expect.NoError(t, goleak.Find(before))
	})
}

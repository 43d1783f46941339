package server

import (
	"bytes"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/limit"
	"github.com/monorail/monorail/server/internal/uploads/testfile"
)

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestStalledDownloadsOfAZipDoNotHoldItsUploadsInMemory(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		sound := testfile.WAV(1) + strings.Repeat("\x00", 16<<20)
		expect.Equal(t, "uploading", a.send(postAsset, sound).Code, 201)
		a.command(`{"type":"edit","ops":[{"op":"create","kind":"config","id":"loud",
			"fields":{"name":"Loud","sound":{"engine":"` + hashOf(sound) + `"}}}]}`)

		before := liveHeap()
		for range 6 {
			a.startRequest(getExport+"?format=zip", 0, "")
		}
		last := a.startRequest(getExport+"?format=zip", 0, "")
		synctest.Wait()
		if held := liveHeap() - before; held > int64(len(sound)) {
			t.Errorf("seven downloads hold %d bytes", held)
		}
		expect.Equal(t, "one that goes on has it all", bytes.Contains(answerFrom(t, last).Body.Bytes(), []byte(sound)), true)
		elapse(2 * bodyIdleTimeout)
	})
}

// padLayout makes its export and its snapshot larger than what is not counted.
func (a *app) padLayout() {
	for _, station := range []string{"west", "middle", "east"} {
		a.command(editortest.Set("station", station, `{"properties":{"filler":"`+strings.Repeat("x", 16_000)+`"}}`))
	}
	for _, field := range []string{`"properties":{"filler":"%s"}`, `"wagons":[{"properties":{"filler":"%s"}}]`} {
		a.command(editortest.Set("train", "red", "{"+strings.Replace(field, "%s", strings.Repeat("x", 16_000), 1)+"}"))
	}
}

func TestDownloadsThatAreNotReadAreBoundedAndThenCutOff(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		a.padLayout()
		size := int64(a.send(getExport, "").Body.Len())
		expect.NoError(t, a.server.limits.Downloads.Take(limit.MaxUnsentBytes-(size-limit.FreeBytes)))

		stalled := a.startRequest(getExport, 0, "")
		elapse(bodyIdleTimeout - time.Second)
		expectError(t, "one more", a.send(getExport, ""), 429,
			"this server is holding 256 MiB of downloads that have yet to be read; try again shortly")

		elapse(2 * time.Second)
		expect.Equal(t, "status once the first is cut off", a.send(getExport, "").Code, 200)
		received, _ := io.ReadAll(stalled)
		expect.Equal(t, "bytes that the first got", len(received), 0)
	})
}

func TestSnapshotsThatAreNotReadAreBounded(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		a.padLayout()
		size := int64(len(a.join("").snapshot))
		expect.NoError(t, a.server.limits.Snapshots.Take(limit.MaxUnsentBytes-(size-limit.FreeBytes)))

		stalled, _ := a.dial("", nil)
		late := a.join("")
		expectText(t, "the next one's message", late.snapshot, "256 MiB of snapshots")
		expect.Equal(t, "its close status", late.closeStatus(), websocket.StatusTryAgainLater)

		expect.NoError(t, stalled.CloseNow())
		synctest.Wait()
		expectText(t, "once the first has gone", a.join("").snapshot, `"type":"snapshot"`)
	})
}

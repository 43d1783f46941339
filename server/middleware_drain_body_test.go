package server

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/limit"
)

type spaces struct{}

func (spaces) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat(" ", len(buffer))), nil
}

func TestARefusedBodyCanBeSentToItsEnd(t *testing.T) {
	for _, row := range []struct {
		line, header string
		size         int
		status       int
		reason       string
	}{
		{postCommand, "", limit.MaxCommandSize + 1, 413, "at most 16 MiB"},
		{"POST /api/layouts", "", layout.MaxFileSize + 1, 413, "at most 128 MiB"},
		{postAsset, "", 1 << 20, 400, "GLB"},
		{"POST /api/layouts/gone/assets", "", 1 << 20, 404, "gone"},
		{"POST /api/layouts", "Origin: http://elsewhere.example", 1 << 20, 403, "forbidden"},
		{"POST /nowhere", "Accept: text/html", 1 << 20, 404, "</html>"},
	} {
		withApp(t, Options{}, func(t *testing.T, a *app) {
			connection, sent := a.startRequest(row.line, row.size, row.header), make(chan error)
			go func() {
				_, err := io.CopyN(connection, spaces{}, int64(row.size))
				sent <- err
			}()

			answer := answerFrom(t, connection)
			expect.Equal(t, row.line, answer.Code, row.status)
			expectText(t, row.line, answer.Body.String(), row.reason)
			expect.NoError(t, <-sent)
			elapse(time.Second) // net/http pauses before it closes the connection.
		})
	}
}

func TestARefusalIsWholeAtOnceAndTheRestOfItsBodyIsNotWaitedForLong(t *testing.T) {
	for _, header := range []string{"", "Expect: 100-continue"} {
		withApp(t, Options{}, func(t *testing.T, a *app) {
			began, connection := time.Now(), a.startRequest(postCommand, 1<<30, header)
			expect.Equal(t, "status", answerFrom(t, connection).Code, http.StatusRequestEntityTooLarge)
			expect.Equal(t, "wait for the answer", time.Since(began), 0)

			more, err := io.ReadAll(connection)
			expect.NoError(t, err)
			expect.Equal(t, "what follows it", string(more), "")
			expect.Equal(t, "wait for the close", time.Since(began).Truncate(time.Second), drainTimeout)
			elapse(time.Second)
		})
	}
}

package server

import (
	"errors"
	"io"
	"net/http"
	"time"
)

// bodyIdleTimeout is how long a request's or a reply's body may make no progress. One that keeps moving may take any time.
const bodyIdleTimeout = time.Minute

// bodyWithIdleTimeout reads a body until it stalls, and reports its errors as the request's fault, not the disk's.
func bodyWithIdleTimeout(w http.ResponseWriter, r *http.Request) io.Reader {
	return idleTimeoutReader{body: r.Body, connection: http.NewResponseController(w)}
}

type idleTimeoutReader struct {
	body       io.Reader
	connection *http.ResponseController
}

func (t idleTimeoutReader) Read(buffer []byte) (int, error) {
	_ = t.connection.SetReadDeadline(time.Now().Add(bodyIdleTimeout)) // A connection with no deadlines just waits.
	count, err := t.body.Read(buffer)
	switch {
	case errors.Is(err, io.EOF):
		// Left in place, the deadline would cancel a request that is only waiting for its turn.
		_ = t.connection.SetReadDeadline(time.Time{})
	case err != nil:
		err = unreadable(err)
	}
	return count, err
}

// idleTimeoutWriter fails once the client has read nothing for [bodyIdleTimeout]. One that keeps reading may take any time.
type idleTimeoutWriter struct {
	reply      io.Writer
	connection *http.ResponseController
}

func (t idleTimeoutWriter) Write(data []byte) (written int, err error) {
	const chunkSize = 32 << 10
	defer t.connection.SetWriteDeadline(time.Time{}) //nolint:errcheck // A connection with no deadlines just waits.

	for written < len(data) && err == nil {
		_ = t.connection.SetWriteDeadline(time.Now().Add(bodyIdleTimeout))
		var count int
		count, err = t.reply.Write(data[written:min(written+chunkSize, len(data))])
		written += count
	}
	return written, err
}

package server

import (
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/monorail/monorail/editor/interchange"
)

// runJob is for a request that works on a whole layout. It waits for its turn, and gives that up before it
// sends the reply, so that a slow download holds up nobody. The work sets the reply's headers.
func (s *Server) runJob(w http.ResponseWriter, r *http.Request, work func() (interchange.File, error)) error {
	done, err := s.takeTurn(r)
	if err != nil {
		return err
	}
	defer done()
	reply, err := work()
	if err != nil {
		return err
	}

	release, err := s.capacity.downloads.reserve(reply.Len())
	if err != nil {
		w.Header().Del("Content-Disposition")
		return err
	}
	defer release()
	done()

	if reply.Stream(patientWriter{reply: w, connection: http.NewResponseController(w)}) != nil {
		// The status has been sent, so only a broken connection can tell the client that it does not have all of the file.
		panic(http.ErrAbortHandler)
	}
	return nil
}

// jsonReply is for the work of a job.
func jsonReply(w http.ResponseWriter, body any) interchange.File {
	w.Header().Set("Content-Type", "application/json")
	return interchange.Bytes(encodeJSON(body))
}

// takeTurn waits until a job may start. The caller must call done, and may do so twice.
func (s *Server) takeTurn(r *http.Request) (done func(), err error) {
	leave, err := s.capacity.jobs.enter(r)
	if err != nil {
		return nil, err
	}
	if err := s.capacity.running.Acquire(r.Context(), 1); err != nil {
		leave()
		return nil, err
	}
	return sync.OnceFunc(func() {
		s.capacity.running.Release(1)
		leave()
	}), nil
}

// patientWriter fails once the client has read nothing for [bodyPatience]. One that keeps reading may take any time.
type patientWriter struct {
	reply      io.Writer
	connection *http.ResponseController
}

func (p patientWriter) Write(data []byte) (written int, err error) {
	const chunkSize = 32 << 10
	defer p.connection.SetWriteDeadline(time.Time{}) //nolint:errcheck // With no deadlines, it just waits.

	for written < len(data) && err == nil {
		_ = p.connection.SetWriteDeadline(time.Now().Add(bodyPatience))
		var count int
		count, err = p.reply.Write(data[written:min(written+chunkSize, len(data))])
		written += count
	}
	return written, err
}

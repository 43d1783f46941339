package server

import (
	"net/http"
	"sync"

	"github.com/monorail/monorail/editor/interchange"
)

// runJob is for a request that works on a whole layout. It waits for its turn, and gives that up before it
// sends the reply, so that a slow download holds up nobody. The work sets the reply's headers.
func (s *Server) runJob(w http.ResponseWriter, r *http.Request, work func() (interchange.File, error)) error {
	done, err := s.waitForJobSlot(r)
	if err != nil {
		return err
	}
	defer done()
	reply, err := work()
	if err != nil {
		return err
	}

	release, err := s.limits.Downloads.Reserve(reply.Len())
	if err != nil {
		w.Header().Del("Content-Disposition")
		return err
	}
	defer release()
	done()

	if reply.Stream(idleTimeoutWriter{reply: w, connection: http.NewResponseController(w)}) != nil {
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

// waitForJobSlot waits until a job may start. The caller must call done, and may do so twice.
func (s *Server) waitForJobSlot(r *http.Request) (done func(), err error) {
	leave, err := s.limits.Jobs.Enter(r, layoutID(r))
	if err != nil {
		return nil, err
	}
	if err := s.limits.RunningJobs.Acquire(r.Context(), 1); err != nil {
		leave()
		return nil, err
	}
	return sync.OnceFunc(func() {
		s.limits.RunningJobs.Release(1)
		leave()
	}), nil
}

package server

import (
	"io"
	"net/http"

	"golang.org/x/sync/semaphore"

	"github.com/monorail/monorail/editor/fault"
)

// How much the server takes on at once. docs/limits.md has these with every other limit.
const (
	mostSockets  = 10_000
	mostRequests = 4000
	// A job is an import, an export or a check. The largest take a gigabyte each.
	mostJobs = 2

	// mostIntake is in bytes, over all bodies and messages that are in memory.
	mostIntake = 640 << 20
	// mostUnsent is in bytes, over all downloads that have yet to be read, and again over all snapshots.
	mostUnsent = 256 << 20
	// freeBytes is how much of each is not counted, so that no flood of large ones can hold up an ordinary edit.
	freeBytes = 64 << 10
)

// capacity is what the server has left to give.
type capacity struct {
	sockets, requests, intake *quota
	downloads, snapshots      *quota
	commands, jobs            *turnstile
	running                   *semaphore.Weighted
}

func newCapacity() capacity {
	return capacity{
		sockets:   newQuota(mostSockets, "this server has its %d sockets open", mostSockets),
		requests:  newQuota(mostRequests, "this server has %d requests in progress", mostRequests),
		intake:    newQuota(mostIntake, "this server is taking in %d MiB at once", mostIntake>>20),
		downloads: newQuota(mostUnsent, "this server is holding %d MiB of downloads that have yet to be read", mostUnsent>>20),
		snapshots: newQuota(mostUnsent, "this server is holding %d MiB of snapshots that have yet to be read", mostUnsent>>20),
		commands:  newTurnstile("commands"),
		jobs:      newTurnstile("imports, exports and checks"),
		running:   semaphore.NewWeighted(mostJobs),
	}
}

// quota refuses at once what it has no room for.
type quota struct {
	*semaphore.Weighted
	size    int64
	refusal error
}

func newQuota(size int64, format string, args ...any) *quota {
	refusal := fault.TooMany.Errorf(format+"; try again shortly", args...)
	return &quota{Weighted: semaphore.NewWeighted(size), size: size, refusal: refusal}
}

func (q *quota) take(amount int64) error {
	if !q.TryAcquire(amount) {
		return q.refusal
	}
	return nil
}

// reserve counts a reply that is in memory. One that is larger than the quota takes all of it.
func (q *quota) reserve(bytes int) (release func(), err error) {
	amount := min(max(int64(bytes)-freeBytes, 0), q.size)
	if err := q.take(amount); err != nil {
		return nil, err
	}
	return func() { q.Release(amount) }, nil
}

// limitRequests is not for sockets, which have their own count.
func (s *Server) limitRequests(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if err := s.capacity.requests.take(1); err != nil {
			return err
		}
		defer s.capacity.requests.Release(1)
		next.ServeHTTP(w, r)
		return nil
	})
}

// intake is a body or a message that is read into memory. Its bytes count as they
// arrive, not as they are promised, so a client that stalls holds only what it sent.
type intake struct {
	source     io.Reader
	quota      *quota
	read, held int64
}

func (in *intake) Read(buffer []byte) (int, error) {
	count, err := in.source.Read(buffer)
	in.read += int64(count)
	if owed := in.read - freeBytes - in.held; owed > 0 {
		if refusal := in.quota.take(owed); refusal != nil {
			return 0, refusal
		}
		in.held += owed
	}
	return count, err
}

func (in *intake) release() {
	in.quota.Release(in.held)
	in.held = 0
}

// holdsBody is for a route that keeps its body in memory until it has answered.
func (s *Server) holdsBody(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := &intake{source: patientBody(w, r), quota: s.capacity.intake}
		defer body.release()

		held := r.WithContext(r.Context())
		held.Body = io.NopCloser(body)
		next.ServeHTTP(w, held)
	})
}

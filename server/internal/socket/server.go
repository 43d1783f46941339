// Package socket runs the server's WebSockets: the handshake, the read loop, heartbeats, frame pacing and closing.
// What the messages mean is left to the rooms and the routes.
package socket

import (
	"log/slog"
	"net/http"
	"sync"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/limit"
	"github.com/monorail/monorail/server/internal/metrics"
)

// Server owns the goroutines of all open sockets.
type Server struct {
	limits  *limit.Limits
	metrics *metrics.Metrics
	log     *slog.Logger
	running sync.WaitGroup
}

// NewServer returns a server with no open sockets.
func NewServer(limits *limit.Limits, metrics *metrics.Metrics, log *slog.Logger) *Server {
	return &Server{limits: limits, metrics: metrics, log: log}
}

// Wait returns once every socket has closed.
func (s *Server) Wait() {
	s.running.Wait()
}

// WatchAccess calls end if the socket's credentials are revoked before stop is called.
type WatchAccess func(end func(reason error)) (stop func())

// start answers a handshake with open, unless there are too many sockets. The socket is then served on a new goroutine,
// because the request's own has a deep stack, which would stay in memory for as long as the socket is open.
func (s *Server) start(w http.ResponseWriter, r *http.Request, open func() (serve func(), err error)) error {
	s.running.Add(1)
	defer s.running.Done()
	if err := s.limits.Sockets.Take(1); err != nil {
		return refuse(w, r, err)
	}

	serve, err := open()
	if err != nil {
		s.limits.Sockets.Release(1)
		if fault.From(err).Code == fault.TooMany {
			return refuse(w, r, err)
		}
		return err
	}
	s.running.Go(func() { s.run(serve) })
	return nil
}

func (s *Server) run(serve func()) {
	s.metrics.Sockets.Inc()
	defer s.metrics.Sockets.Dec()
	defer s.limits.Sockets.Release(1)
	defer s.metrics.Recover(s.log, "socket panicked")
	serve()
}

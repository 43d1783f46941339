package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/room"
)

// farewell is how long a socket that is being closed has to take its last messages.
const farewell = 2 * time.Second

// opener answers a handshake, and returns the function that serves the socket until it closes.
type opener func(http.ResponseWriter, *http.Request) (serve func(), err error)

// socket turns away a socket that there is no room for. It serves any other on a goroutine of its own: the
// request's has a deep stack, which would be held with the request itself for as long as the socket is open.
func (s *Server) socket(open opener) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		s.sockets.Add(1)
		defer s.sockets.Done()
		if err := s.capacity.sockets.take(1); err != nil {
			return turnAway(w, r, err)
		}

		serve, err := open(w, r)
		if err != nil {
			s.capacity.sockets.Release(1)
			if fault.From(err).Code == fault.TooMany {
				return turnAway(w, r, err)
			}
			return err
		}
		s.sockets.Go(func() { s.serveSocket(serve) })
		return nil
	})
}

func (s *Server) serveSocket(serve func()) {
	s.metrics.Sockets.Inc()
	defer s.metrics.Sockets.Dec()
	defer s.capacity.sockets.Release(1)
	defer func() {
		if cause := recover(); cause != nil {
			s.metrics.ReportPanic(s.log, "socket panicked", cause)
		}
	}()
	serve()
}

// turnAway opens the socket just to give the reason, since a browser hides the answer to a handshake.
func turnAway(w http.ResponseWriter, r *http.Request, reason error) error {
	socket, err := accept(w, r)
	if err != nil {
		return reason
	}
	defer socket.CloseNow() //nolint:errcheck // It may be closed already.

	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	closeFor(ctx, socket, reason)
	return nil
}

func accept(w http.ResponseWriter, r *http.Request) (*websocket.Conn, error) {
	socket, err := websocket.Accept(upgradeOnly{w}, r, nil)
	if err != nil {
		return nil, fault.Invalid.Errorf("this address is a WebSocket (%.200v)", err)
	}
	return socket, nil
}

// upgradeOnly drops the library's plain-text refusal of a handshake, so that
// it can be answered like any other error.
type upgradeOnly struct {
	http.ResponseWriter
}

func (u upgradeOnly) WriteHeader(status int) {
	if status == http.StatusSwitchingProtocols {
		u.ResponseWriter.WriteHeader(status)
	}
}

func (u upgradeOnly) Write(refusal []byte) (int, error) {
	return len(refusal), nil
}

func (u upgradeOnly) Unwrap() http.ResponseWriter {
	return u.ResponseWriter
}

func writeText(ctx context.Context, socket *websocket.Conn, data []byte) error {
	patience, cancel := context.WithTimeout(ctx, heartbeat)
	defer cancel()
	return socket.Write(patience, websocket.MessageText, data)
}

// closeFor tells the client why its socket is closing. A failure changes nothing: it closes either way.
func closeFor(ctx context.Context, socket *websocket.Conn, reason error) {
	problem := fault.From(reason)
	switch {
	case ctx.Err() != nil, errors.Is(reason, context.Canceled): // There is nobody left to tell.
	case errors.Is(reason, room.ErrStopping):
		_ = socket.Close(websocket.StatusGoingAway, problem.Message)
	default:
		_ = writeText(ctx, socket, protocol.Encode(protocol.Refusal{Error: problem}))
		_ = socket.Close(closeStatusOf(problem.Code), string(problem.Code))
	}
}

func closeStatusOf(code fault.Code) websocket.StatusCode {
	switch code {
	case fault.Missing:
		return websocket.StatusNormalClosure
	case fault.Unauthorized:
		return websocket.StatusPolicyViolation
	case fault.TooLarge:
		return websocket.StatusMessageTooBig
	default:
		return websocket.StatusTryAgainLater
	}
}

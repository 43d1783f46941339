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

const (
	// heartbeat is how often a socket is pinged, and how long its answer may take.
	heartbeat = 20 * time.Second
	// farewell is how long a socket that is being closed has to take its last messages.
	farewell = 2 * time.Second
)

// socket counts a socket's handler while it runs, and turns one away that there is no room for.
func (s *Server) socket(handler func(http.ResponseWriter, *http.Request) error) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		s.sockets.Add(1)
		defer s.sockets.Done()
		if err := s.capacity.sockets.take(1); err != nil {
			return turnAway(w, r, err)
		}
		defer s.capacity.sockets.Release(1)

		s.metrics.Sockets.Inc()
		defer s.metrics.Sockets.Dec()
		return handler(w, r)
	}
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

func ping(ctx context.Context, socket *websocket.Conn) error {
	patience, cancel := context.WithTimeout(ctx, heartbeat)
	defer cancel()
	return socket.Ping(patience)
}

// keepAlive checks from a timer, so that an idle socket needs no further goroutine.
func keepAlive(interval time.Duration, check func() error, hangUp func()) {
	time.AfterFunc(interval, func() {
		if check() != nil {
			hangUp()
			return
		}
		keepAlive(interval, check, hangUp)
	})
}

// closeFor tells the client why its socket is closing. A failure changes nothing: it closes either way.
func closeFor(ctx context.Context, socket *websocket.Conn, reason error) {
	problem := fault.From(reason)
	switch {
	case ctx.Err() != nil:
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

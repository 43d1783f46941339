package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/room"
)

const (
	// heartbeat is how often a socket is pinged, and how long its answer or any write may take.
	heartbeat = 20 * time.Second
	// farewell is how long a socket that is being closed has to take its last messages.
	farewell = 2 * time.Second

	maxFrameRate = 120
	maxIDLength  = 128

	// A client that sends faster than this is read more slowly, and loses nothing.
	messagesPerSecond = 200
	messageBurst      = 200
)

func (s *Server) live(w http.ResponseWriter, r *http.Request) error {
	options, err := viewerOptions(r)
	if err != nil {
		return err
	}

	s.sockets.Add(1)
	defer s.sockets.Done()
	viewer, err := s.hub.Join(layoutID(r), options)
	if err != nil {
		return err
	}

	socket, err := websocket.Accept(upgradeOnly{w}, r, nil)
	if err != nil {
		viewer.Leave()
		return fault.Invalid.Errorf("this address is a WebSocket (%.200v)", err)
	}
	relay(socket, viewer)
	return nil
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

func viewerOptions(r *http.Request) (room.ViewerOptions, error) {
	query := r.URL.Query()
	options := room.ViewerOptions{Author: query.Get("author"), Client: query.Get("client")}
	for _, name := range []string{"author", "client"} {
		if id := query.Get(name); !utf8.ValidString(id) || utf8.RuneCountInString(id) > maxIDLength {
			return options, fault.Invalid.At(name, "needs UTF-8 text of at most %d characters", maxIDLength)
		}
	}

	if query.Has("frames") {
		given := query.Get("frames")
		frames, err := strconv.Atoi(given)
		if err != nil || frames < 1 || frames > maxFrameRate {
			const needs = "needs a whole number from 1 to %d, not %.40q"
			return options, fault.Invalid.At("frames", needs, maxFrameRate, given)
		}
		options.FrameRate = float64(frames)
	}
	return options, nil
}

// relay joins a socket to its viewer until either ends, and then ends both.
func relay(socket *websocket.Conn, viewer *room.Viewer) {
	// The library closes the socket when the context of a read or write ends.
	ctx, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	defer socket.CloseNow() //nolint:errcheck // It may be closed already.

	// A client that has stopped reading would keep a write, and so its own closing, waiting.
	stopWatching := viewer.OnClose(func() { time.AfterFunc(farewell, hangUp) })
	defer stopWatching()

	written := make(chan struct{})
	go func() {
		defer close(written)
		defer hangUp()
		writeMessages(ctx, socket, viewer)
	}()
	keepAlive(ctx, socket, hangUp)

	readMessages(ctx, socket, viewer)
	hangUp()
	viewer.Leave()
	<-written
}

// keepAlive pings from a timer, so that an idle socket needs no third goroutine.
func keepAlive(ctx context.Context, socket *websocket.Conn, hangUp func()) {
	time.AfterFunc(heartbeat, func() {
		patience, cancel := context.WithTimeout(ctx, heartbeat)
		defer cancel()
		if socket.Ping(patience) != nil {
			hangUp()
			return
		}
		keepAlive(ctx, socket, hangUp)
	})
}

func readMessages(ctx context.Context, socket *websocket.Conn, viewer *room.Viewer) {
	socket.SetReadLimit(-1) // The limit is applied here, where the client can be told of it.
	limiter := rate.NewLimiter(messagesPerSecond, messageBurst)

	for limiter.Wait(ctx) == nil {
		kind, reader, err := socket.Reader(ctx)
		if err != nil {
			return
		}
		data, err := io.ReadAll(io.LimitReader(reader, maxCommandSize+1))
		if err != nil {
			return
		}

		switch {
		case len(data) > maxCommandSize:
			viewer.Close(fault.TooLarge.Errorf("a message may have at most %d MiB", maxCommandSize>>20))
			if _, err := io.Copy(io.Discard, reader); err != nil {
				return
			}
		case kind != websocket.MessageText:
			problem := fault.Invalid.Errorf("a message must be JSON text, not binary")
			viewer.Send(protocol.Refusal{Error: fault.From(problem)})
		default:
			viewer.Receive(data)
		}
	}
}

func writeMessages(ctx context.Context, socket *websocket.Conn, viewer *room.Viewer) {
	write := func(data []byte) error {
		patience, cancel := context.WithTimeout(ctx, heartbeat)
		defer cancel()
		return socket.Write(patience, websocket.MessageText, data)
	}

	data, reason := viewer.Next()
	for ; reason == nil; data, reason = viewer.Next() {
		if write(data) != nil {
			return
		}
	}

	// From here on a failure changes nothing: the socket is closing either way.
	problem := fault.From(reason)
	switch {
	case ctx.Err() != nil:
	case errors.Is(reason, room.ErrStopping):
		_ = socket.Close(websocket.StatusGoingAway, problem.Message)
	default:
		_ = write(protocol.Encode(protocol.Refusal{Error: problem}))
		_ = socket.Close(closeStatusOf(problem.Code), string(problem.Code))
	}
}

func closeStatusOf(code fault.Code) websocket.StatusCode {
	switch code {
	case fault.Missing:
		return websocket.StatusNormalClosure
	case fault.TooLarge:
		return websocket.StatusMessageTooBig
	default:
		return websocket.StatusTryAgainLater
	}
}

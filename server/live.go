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
	// attention is how often a person's socket is pinged, and how long before the others hear that they are away.
	attention = 3 * time.Second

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

	viewer, err := s.hub.Join(layoutID(r), options)
	if fault.From(err).Code == fault.TooMany {
		return turnAway(w, r, err)
	}
	if err != nil {
		return err
	}
	stopWatching := s.gate.Watch(r, layoutID(r), options.Role, viewer.Close)
	defer stopWatching()

	socket, err := accept(w, r)
	if err != nil {
		viewer.Leave()
		return err
	}
	s.relay(socket, viewer)
	return nil
}

func viewerOptions(r *http.Request) (room.ViewerOptions, error) {
	query := r.URL.Query()
	options := room.ViewerOptions{
		Role: roleOf(r), Author: query.Get("author"), Client: query.Get("client"), Name: query.Get("name"),
		Findings: query.Has("findings"),
	}
	for _, name := range []string{"author", "client"} {
		if id := query.Get(name); !utf8.ValidString(id) || utf8.RuneCountInString(id) > maxIDLength {
			return options, fault.Invalid.At(name, "needs UTF-8 text of at most %d characters", maxIDLength)
		}
	}

	if query.Has("name") {
		if err := room.CheckName(options.Name); err != nil {
			return options, err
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
func (s *Server) relay(socket *websocket.Conn, viewer *room.Viewer) {
	// The library closes the socket when the context of a read or write ends.
	ctx, hangUp := context.WithCancel(context.Background())
	defer hangUp()

	// A client that has stopped reading would keep a write, and so its own closing, waiting.
	stopWatching := viewer.OnClose(func() { time.AfterFunc(farewell, hangUp) })
	defer stopWatching()

	written := make(chan struct{})
	go func() {
		defer close(written)
		defer hangUp()
		s.writeMessages(ctx, socket, viewer)
	}()
	if viewer.IsPerson() {
		keepAlive(attention, func() error { return pingPerson(ctx, socket, viewer) }, hangUp)
	} else {
		keepAlive(heartbeat, func() error { return ping(ctx, socket) }, hangUp)
	}

	// Deferred, so that not even a panic leaves the viewer in its room.
	defer func() {
		hangUp()
		viewer.Leave()
		_ = socket.CloseNow() // It may be closed already.
		<-written
	}()
	s.readMessages(ctx, socket, viewer)
}

// pingPerson shows them as away while the answer is late. A slow link is no reason to cut them off.
func pingPerson(ctx context.Context, socket *websocket.Conn, viewer *room.Viewer) error {
	answer := make(chan error, 1)
	go func() { answer <- ping(ctx, socket) }()
	select {
	case err := <-answer:
		return err
	case <-time.After(attention):
	}

	viewer.SetAway(true)
	err := <-answer
	if err == nil {
		viewer.SetAway(false)
	}
	return err
}

func (s *Server) readMessages(ctx context.Context, socket *websocket.Conn, viewer *room.Viewer) {
	socket.SetReadLimit(-1) // The limit is applied here, where the client can be told of it.
	limiter := rate.NewLimiter(messagesPerSecond, messageBurst)

	for limiter.Wait(ctx) == nil {
		kind, reader, err := socket.Reader(ctx)
		if err != nil || s.takeMessage(viewer, kind, reader) != nil {
			return
		}
	}
}

// takeMessage fails only if the connection has.
func (s *Server) takeMessage(viewer *room.Viewer, kind websocket.MessageType, reader io.Reader) error {
	message := &intake{source: io.LimitReader(reader, maxCommandSize+1), quota: s.capacity.intake}
	defer message.release()
	data, err := io.ReadAll(message)
	if len(data) > maxCommandSize {
		err = fault.TooLarge.Errorf("a message may have at most %d MiB", maxCommandSize>>20)
	}

	_, isRefused := errors.AsType[*fault.Error](err)
	switch {
	case isRefused:
		// Later commands must not overtake this one. The rest of it is read, so that the client gets to hear why.
		viewer.Close(err)
		_, err = io.Copy(io.Discard, reader)
	case err != nil:
	case kind != websocket.MessageText:
		problem := fault.Invalid.Errorf("a message must be JSON text, not binary")
		viewer.Send(protocol.Refusal{Error: fault.From(problem)})
	default:
		viewer.Receive(data)
	}
	return err
}

func (s *Server) writeMessages(ctx context.Context, socket *websocket.Conn, viewer *room.Viewer) {
	data, reason := viewer.Next()
	for ; reason == nil; data, reason = viewer.Next() {
		// A deadline for each write would cost as much as the write. One that is stuck holds up the next ping, which has one.
		if socket.Write(context.Background(), websocket.MessageText, data) != nil {
			return
		}
		s.metrics.SentBytes.Add(float64(len(data)))
	}
	closeFor(ctx, socket, reason)
}

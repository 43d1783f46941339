package server

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/metrics"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/room"
)

// A client that sends faster than this is read more slowly, and loses nothing.
const (
	messagesPerSecond = 200
	messageBurst      = 200
)

// relay joins a socket to its viewer until either ends, and then ends both.
func (s *Server) relay(socket *websocket.Conn, viewer *room.Viewer, wantsFrames bool) {
	ctx, hangUp := context.WithCancel(context.Background())
	context.AfterFunc(ctx, func() { _ = socket.CloseNow() }) // It may be closed already.

	// A client that has stopped reading would keep a write, and so its own closing, waiting.
	stopWatching := viewer.OnClose(func() { time.AfterFunc(farewell, hangUp) })

	ended := make(chan struct{})
	outlet := socketOutlet{socket: socket, metrics: s.metrics, end: func(reason error) {
		closeFor(ctx, socket, reason)
		hangUp()
		close(ended)
	}}
	if wantsFrames {
		outlet.pacer = &framePacer{ctx: ctx, socket: socket, viewer: viewer}
	}
	viewer.Attach(outlet)

	silence, check := heartbeat, func() error { return ping(ctx, socket) }
	if viewer.IsPerson() {
		silence, check = attention, func() error { return pingPerson(ctx, socket, viewer) }
	}
	pulse := takePulse(silence, check, hangUp)

	// Deferred, so that not even a panic leaves the viewer in its room.
	defer func() {
		stopWatching()
		hangUp()
		viewer.Leave()
		<-ended
	}()
	s.readMessages(ctx, socket, viewer, pulse)
}

// pingPerson shows them as away while the answer is late. A slow link is no reason to cut them off.
func pingPerson(ctx context.Context, socket *websocket.Conn, viewer *room.Viewer) error {
	patience, cancel := context.WithTimeout(ctx, heartbeat)
	defer cancel()
	return pingAndWatch(patience, socket, lateness, viewer.SetAway)
}

// pingAndWatch calls setLate with true if the answer takes longer than allowed, and then with false when it comes.
func pingAndWatch(ctx context.Context, socket *websocket.Conn, allowed time.Duration, setLate func(bool)) error {
	answer := make(chan error, 1)
	go func() { answer <- socket.Ping(ctx) }()
	select {
	case err := <-answer:
		return err
	case <-time.After(allowed):
	}

	setLate(true)
	err := <-answer
	if err == nil {
		setLate(false)
	}
	return err
}

func (s *Server) readMessages(ctx context.Context, socket *websocket.Conn, viewer *room.Viewer, pulse *pulse) {
	socket.SetReadLimit(-1) // The limit is applied here, where the client can be told of it.
	limiter := rate.NewLimiter(messagesPerSecond, messageBurst)

	for limiter.Wait(ctx) == nil {
		kind, reader, err := socket.Reader(ctx)
		if err != nil || s.takeMessage(viewer, kind, reader) != nil {
			return
		}
		pulse.hear()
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

// socketOutlet writes a viewer's messages to its socket.
type socketOutlet struct {
	socket  *websocket.Conn
	metrics *metrics.Metrics
	end     func(reason error)
	// pacer is nil unless the viewer wants frames.
	pacer *framePacer
}

func (o socketOutlet) Write(message []byte) error {
	o.metrics.SentBytes.Add(float64(len(message)))
	// A deadline for each write would cost as much as the write. One that is stuck ends with the next ping, or a full queue.
	err := o.socket.Write(context.Background(), websocket.MessageText, message)
	if o.pacer != nil {
		o.pacer.wrote()
	}
	return err
}

func (o socketOutlet) End(reason error) {
	o.end(reason)
}

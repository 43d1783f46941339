package socket

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
)

// Feed sends messages until its context ends or it fails.
type Feed func(ctx context.Context, send func(message []byte) error) error

// ServeFeed upgrades a request to a socket that only sends. The socket closes when ctx ends.
func (s *Server) ServeFeed(ctx context.Context, w http.ResponseWriter, r *http.Request, feed Feed, watch WatchAccess) error {
	return s.start(w, r, func() (serve func(), err error) {
		socket, err := accept(w, r)
		return func() { s.runFeed(ctx, socket, feed, watch) }, err
	})
}

func (s *Server) runFeed(ctx context.Context, socket *websocket.Conn, feed Feed, watch WatchAccess) {
	defer socket.CloseNow() //nolint:errcheck // It may be closed already.

	// The connection outlasts the feed, so that the client can be told why the feed ended.
	connection, disconnect := context.WithCancel(context.Background())
	defer disconnect()
	feeding, end := context.WithCancelCause(ctx)
	defer end(nil)
	context.AfterFunc(socket.CloseRead(connection), func() { end(nil) })
	context.AfterFunc(feeding, func() { time.AfterFunc(CloseTimeout, disconnect) })
	startHeartbeat(PingInterval, func() error { return ping(connection, socket) }, disconnect)

	stopWatching := watch(end)
	defer stopWatching()

	end(feed(feeding, func(data []byte) error {
		s.metrics.SentBytes.Add(float64(len(data)))
		return writeText(connection, socket, data)
	}))
	closeWithReason(connection, socket, context.Cause(feeding))
}

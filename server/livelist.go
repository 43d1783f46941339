package server

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/monorail/monorail/server/internal/protocol"
)

// listInterval spaces the list's messages, which would otherwise follow every step of a drag.
const listInterval = 500 * time.Millisecond

// liveList is the socket that sends the list of layouts whenever it changes.
func (s *Server) liveList(w http.ResponseWriter, r *http.Request) (serve func(), err error) {
	socket, err := accept(w, r)
	return func() { s.serveList(socket, r) }, err
}

func (s *Server) serveList(socket *websocket.Conn, r *http.Request) {
	defer socket.CloseNow() //nolint:errcheck // It may be closed already.

	// The connection outlasts the feed, so that the client can be told why that ended.
	connection, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	feed, end := context.WithCancelCause(s.life)
	defer end(nil)
	context.AfterFunc(socket.CloseRead(connection), func() { end(nil) })
	context.AfterFunc(feed, func() { time.AfterFunc(farewell, hangUp) })
	takePulse(heartbeat, func() error { return ping(connection, socket) }, hangUp)

	stopWatching := s.gate.Watch(r, "", roleOf(r), end)
	defer stopWatching()

	end(s.feedList(feed, r, func(data []byte) error {
		s.metrics.SentBytes.Add(float64(len(data)))
		return writeText(connection, socket, data)
	}))
	closeFor(connection, socket, context.Cause(feed))
}

func (s *Server) feedList(ctx context.Context, r *http.Request, send func([]byte) error) error {
	var sent []byte
	for {
		activities, changed := s.hub.News.Read()
		list, err := s.liveLayouts(ctx, activities)
		if err != nil {
			return err
		}
		list.Nearby = s.nearbyServers(r)
		if data := protocol.Encode(list); !bytes.Equal(data, sent) {
			if err := send(data); err != nil {
				return err
			}
			sent = data
		}

		select {
		case <-time.After(listInterval):
		case <-ctx.Done():
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *Server) liveLayouts(ctx context.Context, activities map[string]protocol.Activity) (protocol.Layouts, error) {
	list := protocol.Layouts{Layouts: []protocol.LiveLayout{}}
	summaries, err := s.store.List(ctx)
	if err != nil {
		return list, err
	}
	for _, summary := range summaries {
		list.Layouts = append(list.Layouts, protocol.LiveLayout{
			ID: summary.ID, Name: summary.Name, Revision: summary.Revision, Activity: activities[summary.ID],
		})
	}

	deleted, err := s.store.Bin(ctx)
	list.Deleted = len(deleted)
	return list, err
}

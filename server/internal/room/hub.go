// Package room runs the open layouts. Each has one goroutine, which owns its
// document, ride and viewers, and so puts all commands in one order.
package room

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/server/internal/metrics"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/roles"
	"github.com/monorail/monorail/server/internal/store"
)

// idleLife is how long a room stays open with no viewer and no command.
const idleLife = time.Minute

// ErrStopping is why rooms close when the server stops.
var ErrStopping = fault.NotSaved.Errorf("the server is stopping")

var errIdle = errors.New("nobody is using it")

// Store is where rooms read their layouts and make changes durable.
type Store interface {
	Load(ctx context.Context, id string) (*layout.Layout, int64, error)
	Log(ctx context.Context, id string) (store.Log, error)
	Commit(ctx context.Context, id string, commit store.Commit) error
	FindReceipt(ctx context.Context, id string, origin editor.Origin, digest []byte) (*store.Receipt, error)
	Refusals(ctx context.Context, id, client string) ([]store.Receipt, error)
	LoadMoment(ctx context.Context, id string, revision int64) (*layout.Layout, error)
	NameMoment(ctx context.Context, id string, revision int64, name string) error
	Thin(ctx context.Context, id string) error
}

// Hub opens rooms when they are needed and closes them when they are not.
type Hub struct {
	News News

	store   Store
	check   checker
	log     *slog.Logger
	metrics *metrics.Metrics
	running sync.WaitGroup

	mutex   sync.Mutex
	rooms   map[string]*lease
	stopped bool
}

// lease counts who is using a room.
type lease struct {
	room  *room
	users int
	idle  *time.Timer
}

// NewHub returns a hub with no open rooms.
func NewHub(store Store, log *slog.Logger, metrics *metrics.Metrics) *Hub {
	return &Hub{store: store, check: newChecker(), log: log, metrics: metrics, rooms: map[string]*lease{}}
}

// Execute runs a command in a layout's room, and returns once it is durable.
func (h *Hub) Execute(id string, command editor.Command, role roles.Role) (reply protocol.Reply, err error) {
	held, err := h.acquire(id)
	if err != nil {
		return reply, err
	}
	defer h.release(held)

	closed := held.room.do(func() { reply, err = held.room.execute(command, role) })
	return reply, errors.Join(err, closed)
}

// Join adds a viewer to a layout's room. Its first message is a snapshot, and
// the caller must call its Attach and then its Leave.
func (h *Hub) Join(id string, options ViewerOptions) (*Viewer, error) {
	held, err := h.acquire(id)
	if err != nil {
		return nil, err
	}

	viewer := newViewer(held.room, options, func() { h.release(held) })
	closed := held.room.do(func() { err = held.room.admit(viewer) })
	if err := errors.Join(err, closed); err != nil {
		h.release(held)
		return nil, err
	}
	return viewer, nil
}

// Evict closes a layout's room, if it is open, and tells its viewers why. The
// room stays listed until it has ended, or the next could miss its last write.
func (h *Hub) Evict(id string, reason error) {
	h.mutex.Lock()
	held := h.rooms[id]
	h.mutex.Unlock()

	if held != nil {
		held.room.stop(reason)
		<-held.room.done
	}
}

// Stop closes every room and waits for their goroutines.
func (h *Hub) Stop() {
	h.mutex.Lock()
	h.stopped = true
	for _, held := range h.rooms {
		h.close(held, ErrStopping)
	}
	h.mutex.Unlock()
	h.running.Wait()
}

func (h *Hub) acquire(id string) (*lease, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.stopped {
		return nil, ErrStopping
	}

	held := h.rooms[id]
	if held == nil {
		held = &lease{room: h.newRoom(id)}
		h.rooms[id] = held
		h.running.Go(func() { h.host(held) })
	}
	if held.idle != nil {
		held.idle.Stop()
	}
	held.users++
	return held, nil
}

// host runs a room. One that failed is forgotten before anyone hears of it, so
// that their next try opens a fresh one.
func (h *Hub) host(held *lease) {
	h.metrics.Rooms.Inc()
	defer h.metrics.Rooms.Dec()
	reason := held.room.run()

	h.mutex.Lock()
	h.close(held, reason)
	h.mutex.Unlock()
	held.room.finish(reason)
}

func (h *Hub) release(held *lease) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if held.users--; held.users > 0 || h.rooms[held.room.id] != held {
		return
	}

	// A timer that has fired cannot be stopped, so it checks that it is still the latest.
	var idle *time.Timer
	idle = time.AfterFunc(idleLife, func() {
		h.mutex.Lock()
		defer h.mutex.Unlock()
		if held.users == 0 && held.idle == idle {
			h.close(held, errIdle)
		}
	})
	held.idle = idle
}

// close needs the mutex held.
func (h *Hub) close(held *lease, reason error) {
	if h.rooms[held.room.id] == held {
		delete(h.rooms, held.room.id)
	}
	if held.idle != nil {
		held.idle.Stop()
	}
	held.room.stop(reason)
}

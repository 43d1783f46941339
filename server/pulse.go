package server

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

const (
	// heartbeat is how long a socket may be silent before it is pinged, and how long its answer may then take.
	heartbeat = 20 * time.Second
	// attention is that silence for a person. An editor sends something more often, and so is never pinged.
	attention = 4 * time.Second
	// lateness is how long a person's answer may take before the others hear that they are away.
	lateness = 2 * time.Second
	// beat is what those times are rounded up to. Waking up costs more than a ping, so sockets share their wakings.
	beat = 250 * time.Millisecond
)

// pulse checks on a socket that has been silent. It works from a timer, so that an idle socket needs no goroutine for it.
type pulse struct {
	silence time.Duration
	check   func() error
	hangUp  func()

	began time.Time
	heard atomic.Int64 // the time from began until the socket was last heard from
}

func takePulse(silence time.Duration, check func() error, hangUp func()) *pulse {
	p := &pulse{silence: silence, check: check, hangUp: hangUp, began: time.Now()}
	p.schedule()
	return p
}

func (p *pulse) hear() {
	p.heard.Store(int64(time.Since(p.began)))
}

func (p *pulse) due() time.Time {
	return p.began.Add(time.Duration(p.heard.Load()) + p.silence)
}

func (p *pulse) schedule() {
	due := p.due()
	toBeat := due.Add(beat - 1).Truncate(beat).Sub(due)
	time.AfterFunc(time.Until(due)+toBeat, p.wake)
}

func (p *pulse) wake() {
	if time.Until(p.due()) <= 0 {
		if p.check() != nil {
			p.hangUp()
			return
		}
		p.hear()
	}
	p.schedule()
}

func ping(ctx context.Context, socket *websocket.Conn) error {
	patience, cancel := context.WithTimeout(ctx, heartbeat)
	defer cancel()
	return socket.Ping(patience)
}

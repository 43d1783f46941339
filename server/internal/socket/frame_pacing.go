package socket

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/monorail/monorail/server/internal/room"
)

// probeInterval is the least time between two of a pacer's pings, and how much later than usual an answer may be.
const probeInterval = 250 * time.Millisecond

// framePacer keeps a slow reader from getting ever older frames. The system's buffers hold minutes of frames before a write blocks,
// so the pacer pings the client, which can answer only after reading all earlier messages. While an answer is late, frames are held back.
type framePacer struct {
	ctx    context.Context
	socket *websocket.Conn
	viewer *room.Viewer

	isProbing atomic.Bool
	// roundTrip is that of the quickest answer so far, or 0. It belongs to the probe that is running.
	roundTrip time.Duration
}

// afterWrite follows each write to the socket.
func (p *framePacer) afterWrite() {
	if p.isProbing.CompareAndSwap(false, true) {
		go p.probe()
	}
}

// probe sets no limit on the wait. It is the heartbeat's job to end a socket that is dead.
func (p *framePacer) probe() {
	began := time.Now()
	if pingAndWatch(p.ctx, p.socket, p.roundTrip+probeInterval, p.viewer.HoldFrames) != nil {
		return
	}

	took := time.Since(began)
	if p.roundTrip == 0 || took < p.roundTrip {
		p.roundTrip = took
	}
	time.AfterFunc(probeInterval-took, func() { p.isProbing.Store(false) })
}

package room

import (
	"context"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
)

// errBehind closes a viewer that does not keep up, so that it cannot hold up the room.
var errBehind = fault.NotNow.Errorf("this client fell too far behind; connect again for a fresh snapshot")

// Outlet is where a viewer's messages go. Its methods are called one at a time, and may block.
type Outlet interface {
	Write(message []byte) error
	// End is the last call. It comes once the viewer is closed and all is written, or a write has failed.
	End(reason error)
}

// Attach starts the viewer's messages, which have waited until now.
func (v *Viewer) Attach(outlet Outlet) {
	v.outlet = outlet
	go v.flush()
	v.OnClose(func() {
		if v.queue.seal() {
			v.flush()
		}
	})
}

// Send queues a message for this viewer alone.
func (v *Viewer) Send(message protocol.Message) {
	v.enqueue(protocol.Encode(message))
}

// enqueue never blocks.
func (v *Viewer) enqueue(data []byte) {
	if v.add(data) {
		go v.flush()
	}
}

// answer is Send for the goroutine that reads the viewer's socket. That one can wait, and so need not wake another.
func (v *Viewer) answer(message protocol.Message) {
	if v.add(protocol.Encode(message)) {
		v.flush()
	}
}

func (v *Viewer) add(data []byte) (needsFlush bool) {
	if v.life.Err() != nil {
		return false
	}

	fits, wasUnattended := v.queue.add(data)
	if !fits {
		v.close(errBehind)
		v.room.metrics.ViewersDropped.Inc()
		v.room.log.Warn("viewer fell behind", "author", v.options.Author)
	}
	return wasUnattended
}

// flush empties the queue. After a failed write it stays attended, so nothing more is tried.
func (v *Viewer) flush() {
	for {
		message, atEnd := v.queue.take()
		if message == nil {
			if atEnd {
				v.outlet.End(context.Cause(v.life))
			}
			return
		}

		if err := v.outlet.Write(message); err != nil {
			v.close(context.Canceled)
			v.outlet.End(context.Canceled)
			return
		}
	}
}

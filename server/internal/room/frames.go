package room

import (
	"github.com/monorail/monorail/server/internal/dispatch"
	"github.com/monorail/monorail/server/internal/protocol"
)

func (r *room) anyoneWantsFrames() bool {
	for viewer := range r.viewers {
		if viewer.wantsFrames() {
			return true
		}
	}
	return false
}

// streamStops sends a frame for the very moment of each arrival up to now.
func (r *room) streamStops() {
	if !r.anyoneWantsFrames() {
		return
	}
	for _, arrival := r.dispatcher.Motion(); arrival <= r.now; _, arrival = r.dispatcher.Motion() {
		r.streamNow(arrival)
		r.dispatcher.Settle(arrival)
	}
}

// streamMotion sends the frames that are due while a train moves, and returns
// the ride time at which it should be called again.
func (r *room) streamMotion() (wake float64) {
	if !r.clock.playing || !r.anyoneWantsFrames() {
		return dispatch.Never
	}
	departure, arrival := r.dispatcher.Motion()
	if departure > r.now {
		return departure
	}

	wake = arrival
	var frame []byte
	for viewer := range r.viewers {
		if !viewer.wantsFrames() {
			continue
		}
		if viewer.nextFrame <= r.now {
			if frame == nil {
				frame = protocol.Encode(r.dispatcher.Frame(r.now))
			}
			viewer.sendFrame(frame, r.now)
		}
		wake = min(wake, viewer.nextFrame)
	}
	return wake
}

// streamStill sends one frame if no stream is running to carry a new pose.
func (r *room) streamStill() {
	if departure, _ := r.dispatcher.Motion(); departure > r.now || !r.clock.playing {
		r.streamNow(r.now)
	}
}

// streamNow sends the frame for a time to all who want frames, due or not.
func (r *room) streamNow(time float64) {
	if !r.anyoneWantsFrames() {
		return
	}
	frame := protocol.Encode(r.dispatcher.Frame(time))
	for viewer := range r.viewers {
		if viewer.wantsFrames() {
			viewer.sendFrame(frame, time)
		}
	}
}

func (v *Viewer) wantsFrames() bool {
	return v.options.FrameRate > 0
}

// sendFrame keeps to the viewer's rate on average, however late the timer was.
func (v *Viewer) sendFrame(frame []byte, time float64) {
	v.enqueue(frame)

	period := 1 / v.options.FrameRate
	if late := time - v.nextFrame; late >= 0 && late < period {
		v.nextFrame += period
	} else {
		v.nextFrame = time + period
	}
}

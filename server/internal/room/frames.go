package room

import (
	"sync"

	"github.com/monorail/monorail/server/internal/dispatch"
	"github.com/monorail/monorail/server/internal/protocol"
)

// encodedFrame is a frame that is ready to go to any number of viewers.
type encodedFrame struct {
	data    []byte
	time    float64
	hasRoll bool
}

func (r *room) frameAt(time float64) encodedFrame {
	frame := r.dispatcher.Frame(time)
	encoded := encodedFrame{data: protocol.Encode(frame), time: time}
	for _, train := range frame.Trains {
		for _, wagon := range train.Wagons {
			encoded.hasRoll = encoded.hasRoll || wagon.Roll != 0
		}
	}
	return encoded
}

func (r *room) anyoneWantsFrames() bool {
	for _, viewer := range r.viewers {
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

// streamMotion sends the frames that are due while a train moves or settles, and returns
// the ride time at which it should be called again.
func (r *room) streamMotion() (wake float64) {
	if !r.clock.playing || !r.anyoneWantsFrames() {
		return dispatch.Never
	}
	departure, arrival := r.dispatcher.Motion()
	moving := departure <= r.now
	streamsTo := func(viewer *Viewer) bool { return viewer.wantsFrames() && (moving || viewer.seesRoll) }

	wake = departure
	if moving {
		wake = arrival
	}
	frame := sync.OnceValue(func() encodedFrame { return r.frameAt(r.now) })
	for _, viewer := range r.viewers {
		if streamsTo(viewer) && viewer.nextFrame <= r.now {
			viewer.sendFrame(frame())
		}
		if streamsTo(viewer) {
			wake = min(wake, viewer.nextFrame)
		}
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
	frame := r.frameAt(time)
	for _, viewer := range r.viewers {
		if viewer.wantsFrames() {
			viewer.sendFrame(frame)
		}
	}
}

func (v *Viewer) wantsFrames() bool {
	return v.options.FrameRate > 0
}

// sendFrame keeps to the viewer's rate on average, however late the timer was.
func (v *Viewer) sendFrame(frame encodedFrame) {
	v.enqueue(frame.data)
	v.seesRoll = frame.hasRoll

	period := 1 / v.options.FrameRate
	if late := frame.time - v.nextFrame; late >= 0 && late < period {
		v.nextFrame += period
	} else {
		v.nextFrame = frame.time + period
	}
}

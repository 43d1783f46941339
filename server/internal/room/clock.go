package room

import (
	"time"

	"github.com/monorail/monorail/server/internal/protocol"
)

// clock is the ride clock, in seconds. It is measured against a stopwatch that
// runs from the room's opening and never pauses, so a viewer's estimate of that
// stopwatch stays good through pauses and restarts.
type clock struct {
	opened  time.Time
	epoch   int64
	playing bool
	time    float64 // the ride time when the stopwatch read at
	at      float64
}

// stopwatch may be called from any goroutine.
func (c *clock) stopwatch() float64 {
	return time.Since(c.opened).Seconds()
}

func (c *clock) reading() protocol.Clock {
	reading := protocol.Clock{Epoch: c.epoch, Playing: c.playing, Time: c.time, At: c.stopwatch()}
	if c.playing {
		reading.Time += reading.At - c.at
	}
	return reading
}

func (c *clock) setPlaying(playing bool) {
	reading := c.reading()
	c.playing, c.time, c.at = playing, reading.Time, reading.At
}

// restart takes its epoch from the calendar, so that it differs from an earlier room's too.
func (c *clock) restart() {
	c.epoch = max(c.epoch+1, time.Now().UnixMilli())
	c.time, c.at = 0, c.stopwatch()
}

package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// checkpointDelay is how long a change stays in the write-ahead log alone. After it, a copy of the database's own file has the change too.
const checkpointDelay = 2 * time.Second

var errReadInProgress = errors.New("a read is in progress")

// checkpoints are run by a timer, which is set only while the log holds something. It belongs to whoever holds [Store.writing].
type checkpoints struct {
	timer *time.Timer
	// written is set if there has been a write since the timer last fired.
	written bool
}

// scheduleCheckpoint follows each write.
func (s *Store) scheduleCheckpoint() {
	s.checkpoints.written = true
	if s.checkpoints.timer == nil {
		s.checkpoints.timer = time.AfterFunc(checkpointDelay, s.checkpointWhenDue)
	}
}

// checkpointWhenDue empties the log only once the writes have paused, since each commit to a log that has to grow is slower.
func (s *Store) checkpointWhenDue() {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.checkpoints.timer == nil { // The store has been closed.
		return
	}

	mode := "TRUNCATE"
	if s.checkpoints.written {
		mode = "PASSIVE"
	}
	err := s.files.around(func() error { return s.checkpoint(context.Background(), mode) })

	// After a failure the changes are still safe in the log, and the next try may find the reader gone or the disk with room.
	if isEmpty := err == nil && !s.checkpoints.written; isEmpty || errors.Is(err, errReplaced) {
		s.checkpoints.timer = nil
		return
	}
	s.checkpoints.written = false
	s.checkpoints.timer.Reset(checkpointDelay)
}

// checkpoint does not wait for readers, since every edit would wait with it.
func (s *Store) checkpoint(ctx context.Context, mode string) error {
	if _, err := s.writer.ExecContext(ctx, `PRAGMA busy_timeout = 0`); err != nil {
		return err
	}
	var isBusy bool
	var frames, copied int
	err := s.writer.QueryRowContext(ctx, `PRAGMA wal_checkpoint(`+mode+`)`).Scan(&isBusy, &frames, &copied)
	if err == nil && isBusy {
		err = errReadInProgress
	}

	_, restoreErr := s.writer.ExecContext(ctx, fmt.Sprintf(`PRAGMA busy_timeout = %d`, busyTimeout.Milliseconds()))
	return errors.Join(err, restoreErr)
}

func (c *checkpoints) stop() {
	if c.timer != nil {
		c.timer.Stop()
		c.timer = nil
	}
}

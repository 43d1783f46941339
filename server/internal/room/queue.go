package room

import "sync"

// How far a viewer may fall behind before it is closed.
const (
	// queueLength has room for the legs of a full layout's trains, all leaving at once, twice over.
	queueLength = 1024
	// queueSize is in bytes. Any one message may go beyond it, or the largest snapshot could never be sent.
	queueSize = 64 << 20
)

// queue holds the messages that a viewer has yet to be sent. Unlike a channel
// of that length, it costs next to nothing while it is empty, as most are.
type queue struct {
	// filled has a token when there may be something to take.
	filled chan struct{}

	mutex    sync.Mutex
	messages [][]byte
	size     int
}

func newQueue() *queue {
	return &queue{filled: make(chan struct{}, 1)}
}

// add reports whether there was room.
func (q *queue) add(message []byte) bool {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.messages) >= queueLength || q.size >= queueSize {
		return false
	}

	q.messages = append(q.messages, message)
	q.size += len(message)
	select {
	case q.filled <- struct{}{}:
	default:
	}
	return true
}

// take returns the oldest message, or nil.
func (q *queue) take() []byte {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.messages) == 0 {
		return nil
	}

	message := q.messages[0]
	q.messages[0] = nil // The array outlives it, and must not keep it in memory.
	q.messages = q.messages[1:]
	q.size -= len(message)
	return message
}

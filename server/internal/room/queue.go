package room

import "sync"

// How far a viewer may fall behind before it is closed.
const (
	// queueLength has room for the legs of a full layout's trains, all leaving at once, twice over.
	queueLength = 1024
	// queueSize is in bytes. Any one message may go beyond it, or the largest snapshot could never be sent.
	queueSize = 64 << 20
)

// queue holds the messages that a viewer has yet to be sent. Most are empty most of the time, so
// no goroutine waits on one: whoever finds it unattended must see to it that it is emptied.
type queue struct {
	mutex      sync.Mutex
	messages   [][]byte
	size       int
	unattended bool
	sealed     bool
}

func (q *queue) add(message []byte) (fits, wasUnattended bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.messages) >= queueLength || q.size >= queueSize {
		return false, false
	}

	q.messages = append(q.messages, message)
	q.size += len(message)
	wasUnattended, q.unattended = q.unattended, false
	return true, wasUnattended
}

// seal says that no more will be added.
func (q *queue) seal() (wasUnattended bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	wasUnattended, q.unattended, q.sealed = q.unattended, false, true
	return wasUnattended
}

// take returns the oldest message. If there is none, the queue is either at its end or left unattended.
func (q *queue) take() (message []byte, atEnd bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.messages) == 0 {
		q.unattended = !q.sealed
		return nil, q.sealed
	}

	message = q.messages[0]
	q.messages[0] = nil // The array outlives it, and must not keep it in memory.
	q.messages = q.messages[1:]
	q.size -= len(message)
	return message, false
}

package room

import (
	"slices"
	"sync"
	"time"
)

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
	messages   []queued
	size       int
	unattended bool
	sealed     bool

	// While frames are held, none is among the messages, and the newest is in heldFrame.
	holdsFrames bool
	heldFrame   []byte
}

type queued struct {
	data []byte
	// framed is when a frame was added. It is zero for any other message.
	framed time.Time
}

func (m queued) isFrame() bool {
	return !m.framed.IsZero()
}

func (q *queue) add(message queued) (fits, wasUnattended bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	switch {
	case message.isFrame() && q.holdsFrames:
		q.heldFrame = message.data
		return true, false
	case len(q.messages) >= queueLength || q.size >= queueSize:
		return false, false
	default:
		return true, q.push(message)
	}
}

// push needs the mutex held.
func (q *queue) push(message queued) (wasUnattended bool) {
	q.messages = append(q.messages, message)
	q.size += len(message.data)
	wasUnattended, q.unattended = q.unattended, false
	return wasUnattended
}

// dropFrames needs the mutex held. It takes out the frames that were added up to a time, and returns the newest of them.
func (q *queue) dropFrames(until time.Time) (newest []byte) {
	q.messages = slices.DeleteFunc(q.messages, func(message queued) bool {
		isDropped := message.isFrame() && !message.framed.After(until)
		if isDropped {
			newest = message.data
			q.size -= len(message.data)
		}
		return isDropped
	})
	return newest
}

// skipStaleFrames drops those that have waited so long that a much newer one has come.
func (q *queue) skipStaleFrames() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, message := range slices.Backward(q.messages) {
		if message.isFrame() {
			q.dropFrames(message.framed.Add(-staleAfter))
			return
		}
	}
}

func (q *queue) holdFrames(hold bool) (wasUnattended bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.holdsFrames = hold

	if hold {
		q.heldFrame = q.dropFrames(time.Now())
	} else if q.heldFrame != nil {
		wasUnattended = q.push(queued{data: q.heldFrame, framed: time.Now()})
		q.heldFrame = nil
	}
	return wasUnattended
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

	message = q.messages[0].data
	q.messages[0] = queued{} // The array outlives it, and must not keep it in memory.
	q.messages = q.messages[1:]
	q.size -= len(message)
	return message, false
}

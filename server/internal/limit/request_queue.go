package limit

import (
	"net"
	"net/http"
	"sync"

	"github.com/monorail/monorail/editor/fault"
)

// RequestQueue runs the requests that one address makes of one layout one at a time.
// However many an address sends at once, it then gets no more of the server than anyone else.
type RequestQueue struct {
	// what names the requests in a refusal.
	what string

	mutex  sync.Mutex
	queues map[queueKey]*queue
}

type queueKey struct {
	address, layout string
}

type queue struct {
	// running holds a token while a request runs.
	running  chan struct{}
	requests int
}

func newRequestQueue(what string) *RequestQueue {
	return &RequestQueue{what: what, queues: map[queueKey]*queue{}}
}

// Enter waits for the request's turn. The caller must call leave.
func (q *RequestQueue) Enter(r *http.Request, layoutID string) (leave func(), err error) {
	address, _, _ := net.SplitHostPort(r.RemoteAddr)
	key := queueKey{address: address, layout: layoutID}
	own, err := q.add(key)
	if err != nil {
		return nil, err
	}

	select {
	case own.running <- struct{}{}:
		return func() {
			<-own.running
			q.remove(key)
		}, nil
	case <-r.Context().Done():
		q.remove(key)
		return nil, r.Context().Err()
	}
}

func (q *RequestQueue) add(key queueKey) (*queue, error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.queues[key] == nil {
		q.queues[key] = &queue{running: make(chan struct{}, 1)}
	}

	own := q.queues[key]
	if own.requests >= MaxQueued {
		return nil, fault.TooMany.Errorf("this address has %d %s waiting already; try again shortly", MaxQueued, q.what)
	}
	own.requests++
	return own, nil
}

func (q *RequestQueue) remove(key queueKey) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.queues[key].requests--; q.queues[key].requests == 0 {
		delete(q.queues, key)
	}
}

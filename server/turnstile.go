package server

import (
	"net"
	"net/http"
	"sync"

	"github.com/monorail/monorail/editor/fault"
)

// mostInLane is how many requests of one kind an address may have waiting for one layout.
const mostInLane = 1000

// turnstile lets the requests that one address makes of one layout through one at
// a time. However many it sends at once, it then gets no more than anyone else.
type turnstile struct {
	// what names the requests in a refusal.
	what string

	mutex sync.Mutex
	lanes map[laneKey]*lane
}

type laneKey struct {
	address, layout string
}

type lane struct {
	// taken holds a token while a request is through.
	taken    chan struct{}
	requests int
}

func newTurnstile(what string) *turnstile {
	return &turnstile{what: what, lanes: map[laneKey]*lane{}}
}

// enter waits for the request's turn. The caller must call leave.
func (t *turnstile) enter(r *http.Request) (leave func(), err error) {
	address, _, _ := net.SplitHostPort(r.RemoteAddr)
	key := laneKey{address: address, layout: layoutID(r)}
	own, err := t.join(key)
	if err != nil {
		return nil, err
	}

	select {
	case own.taken <- struct{}{}:
		return func() {
			<-own.taken
			t.quit(key)
		}, nil
	case <-r.Context().Done():
		t.quit(key)
		return nil, r.Context().Err()
	}
}

func (t *turnstile) join(key laneKey) (*lane, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.lanes[key] == nil {
		t.lanes[key] = &lane{taken: make(chan struct{}, 1)}
	}

	own := t.lanes[key]
	if own.requests >= mostInLane {
		return nil, fault.TooMany.Errorf("this address has %d %s waiting already; try again shortly", mostInLane, t.what)
	}
	own.requests++
	return own, nil
}

func (t *turnstile) quit(key laneKey) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.lanes[key].requests--; t.lanes[key].requests == 0 {
		delete(t.lanes, key)
	}
}

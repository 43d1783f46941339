package room

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/monorail/monorail/server/internal/expect"
)

// tape is an outlet that records. It has no lock, so the race detector would see two calls at once.
type tape struct {
	messages []string
	ends     []error
	failure  error
}

func (t *tape) Write(message []byte) error {
	t.messages = append(t.messages, string(message))
	return t.failure
}

func (t *tape) End(reason error) {
	t.ends = append(t.ends, reason)
}

func TestAnOutletGetsEveryMessageOfEachSenderInOrderAndThenItsEnd(t *testing.T) {
	inStudio(t, func(t *testing.T, s *studio) {
		const senders, each = 4, 200
		viewer, out := s.watch(), &tape{}
		viewer.Attach(out)

		var sending sync.WaitGroup
		for sender := range senders {
			sending.Go(func() {
				for number := range each {
					viewer.enqueue(fmt.Appendln(nil, sender, number))
				}
			})
		}
		sending.Wait()
		viewer.Close(errSuperseded)
		viewer.enqueue([]byte("too late"))
		synctest.Wait()

		var received [senders]int
		for _, message := range out.messages {
			var sender, number int
			_, err := fmt.Sscan(message, &sender, &number)
			expect.NoError(t, err)
			expect.Equal(t, "the next number", number, received[sender])
			received[sender]++
		}
		expect.Equal(t, "messages of each", received, [senders]int{each, each, each, each})
		expect.Equal(t, "ends", out.ends, []error{errSuperseded})
	})
}

func TestAnOutletThatFailsIsEndedOnceAndClosesItsViewer(t *testing.T) {
	inStudio(t, func(t *testing.T, s *studio) {
		viewer, out := s.watch(), &tape{failure: errors.New("the line is dead")}
		viewer.enqueue([]byte("first"))
		viewer.enqueue([]byte("second"))
		viewer.Attach(out)
		synctest.Wait()

		expect.Equal(t, "what was tried", out.messages, []string{"first"})
		expect.Equal(t, "ends", len(out.ends), 1)
		expect.Equal(t, "it is closed", errors.Is(viewer.life.Err(), context.Canceled), true)
	})
}

package limit

import (
	"context"
	"net/http/httptest"
	"testing"

	"github.com/monorail/monorail/server/internal/expect"
)

func TestAQueueIsKeptOnlyWhileItHasRequests(t *testing.T) {
	requests := newRequestQueue("commands")
	request := httptest.NewRequest("POST", "/", nil)
	leaveFirst, err := requests.Enter(request, "first")
	expect.NoError(t, err)
	leaveSecond, err := requests.Enter(request, "second")
	expect.NoError(t, err)
	leaveSecond()
	expect.Equal(t, "queues while one request runs", len(requests.queues), 1)

	abandoned, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = requests.Enter(request.WithContext(abandoned), "first")
	expect.Equal(t, "an abandoned request fails", err != nil, true)
	leaveFirst()
	expect.Equal(t, "queues at the end", len(requests.queues), 0)
}

// Package limit bounds how much work and memory the server takes on at once. docs/limits.md lists every limit.
package limit

import "golang.org/x/sync/semaphore"

// The limits on counts.
const (
	MaxSockets  = 10_000
	MaxRequests = 4000
	// MaxJobs counts imports, exports and checks. The largest of those take a gigabyte each.
	MaxJobs = 2
	// MaxQueued is how many requests of one kind an address may have waiting for one layout.
	MaxQueued = 1000
)

// The limits on bytes.
const (
	// MaxCommandSize applies over both HTTP and the socket.
	MaxCommandSize = 16 << 20
	// MaxInputBytes is for all request bodies and messages that are in memory.
	MaxInputBytes = 640 << 20
	// MaxUnsentBytes is for all downloads that have yet to be read, and separately for all snapshots.
	MaxUnsentBytes = 256 << 20
	// FreeBytes of each body or reply are not counted, so that a flood of large ones cannot block an ordinary edit.
	FreeBytes = 64 << 10
)

// Limits tracks how much of each limit one server is using.
type Limits struct {
	Sockets, Requests           *Quota
	Input, Downloads, Snapshots *Quota
	Commands, Jobs              *RequestQueue
	RunningJobs                 *semaphore.Weighted
}

// New returns limits of which nothing is used.
func New() *Limits {
	return &Limits{
		Sockets:     newQuota(MaxSockets, "this server has its %d sockets open", MaxSockets),
		Requests:    newQuota(MaxRequests, "this server has %d requests in progress", MaxRequests),
		Input:       newQuota(MaxInputBytes, "this server is taking in %d MiB at once", MaxInputBytes>>20),
		Downloads:   newQuota(MaxUnsentBytes, "this server is holding %d MiB of downloads that have yet to be read", MaxUnsentBytes>>20),
		Snapshots:   newQuota(MaxUnsentBytes, "this server is holding %d MiB of snapshots that have yet to be read", MaxUnsentBytes>>20),
		Commands:    newRequestQueue("commands"),
		Jobs:        newRequestQueue("imports, exports and checks"),
		RunningJobs: semaphore.NewWeighted(MaxJobs),
	}
}

package limit

import (
	"io"

	"golang.org/x/sync/semaphore"

	"github.com/monorail/monorail/editor/fault"
)

// Quota is a semaphore that refuses when it is full, instead of waiting.
type Quota struct {
	*semaphore.Weighted
	size    int64
	refusal error
}

func newQuota(size int64, format string, args ...any) *Quota {
	refusal := fault.TooMany.Errorf(format+"; try again shortly", args...)
	return &Quota{Weighted: semaphore.NewWeighted(size), size: size, refusal: refusal}
}

// Take acquires an amount, which the caller must release.
func (q *Quota) Take(amount int64) error {
	if !q.TryAcquire(amount) {
		return q.refusal
	}
	return nil
}

// Reserve counts a reply that is in memory. A reply that is larger than the quota takes all of it.
func (q *Quota) Reserve(bytes int) (release func(), err error) {
	amount := min(max(int64(bytes)-FreeBytes, 0), q.size)
	if err := q.Take(amount); err != nil {
		return nil, err
	}
	return func() { q.Release(amount) }, nil
}

// Reader charges a quota for a body or a message that is read into memory. Bytes count when they
// arrive, not when they are announced, so a client that stalls holds only what it has sent.
type Reader struct {
	source     io.Reader
	quota      *Quota
	read, held int64
}

// NewReader wraps a source. The caller must call [Reader.Release] once it has dropped what it read.
func (q *Quota) NewReader(source io.Reader) *Reader {
	return &Reader{source: source, quota: q}
}

func (r *Reader) Read(buffer []byte) (int, error) {
	count, err := r.source.Read(buffer)
	r.read += int64(count)
	if owed := r.read - FreeBytes - r.held; owed > 0 {
		if refusal := r.quota.Take(owed); refusal != nil {
			return 0, refusal
		}
		r.held += owed
	}
	return count, err
}

// Release gives the bytes back to the quota.
func (r *Reader) Release() {
	r.quota.Release(r.held)
	r.held = 0
}

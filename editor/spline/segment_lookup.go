package spline

const (
	// bucketsPerSegment makes most buckets lie within a single segment.
	bucketsPerSegment = 4
	// maxBuckets keeps edits of a very long curve quick, at the cost of a step or two more in each search.
	maxBuckets = 4096
)

// segmentLookup finds the segment at a distance. Evenly spaced buckets narrow the
// search to the few segments that touch one, so its cost hardly grows with the curve.
type segmentLookup struct {
	length    float64
	starts    []float64 // distance of each segment's start, then the length
	buckets   []int32   // the last segment that starts before each bucket
	perBucket float64   // 1 / a bucket's length
}

func newSegmentLookup(segments []*segment) segmentLookup {
	length, starts := 0.0, make([]float64, len(segments)+1)
	for i, s := range segments {
		length += s.length
		starts[i+1] = length
	}

	r := segmentLookup{length: length, starts: starts}
	count := min(len(segments)*bucketsPerSegment, maxBuckets)
	if r.length > seamTolerance {
		r.perBucket = float64(count) / r.length
	}

	r.buckets = make([]int32, count+2)
	// Each segment notes itself in the bucket after the one that it starts in, and
	// the gaps are then filled. Neither loop has a branch that could be mispredicted.
	for i, start := range starts[:len(segments)] {
		r.buckets[r.bucketAt(start)+1] = int32(i)
	}
	latest := int32(0)
	for bucket, noted := range r.buckets {
		latest = max(latest, noted)
		r.buckets[bucket] = latest
	}
	return r
}

func (l *segmentLookup) bucketAt(distance float64) int {
	return int(distance * l.perBucket)
}

// segmentAt returns the last segment that starts at or before a distance in [0, length].
func (l *segmentLookup) segmentAt(distance float64) int {
	bucket := l.bucketAt(distance)
	low, high := int(l.buckets[bucket]), int(l.buckets[bucket+1])
	for low < high {
		middle := (low + high + 1) >> 1
		if l.starts[middle] <= distance {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return low
}

package spline

// bucketsPerSegment makes most buckets lie within a single segment.
const bucketsPerSegment = 4

// ruler finds the segment at a distance. Evenly spaced buckets narrow the
// search to the few segments that touch one, so its cost does not grow with the curve.
type ruler struct {
	length    float64
	starts    []float64 // distance of each segment's start, then the length
	buckets   []int32   // the last segment that starts before each bucket
	perBucket float64   // 1 / a bucket's length
}

func newRuler(segments []*segment) ruler {
	r := ruler{starts: make([]float64, len(segments)+1)}
	for i, s := range segments {
		r.length += s.length
		r.starts[i+1] = r.length
	}

	count := len(segments) * bucketsPerSegment
	if r.length > seamTolerance {
		r.perBucket = float64(count) / r.length
	}

	r.buckets = make([]int32, count+2)
	bucket := 0
	for i := range int32(len(segments)) {
		for last := r.bucketAt(r.starts[i+1]); bucket <= last; bucket++ {
			r.buckets[bucket] = i
		}
	}
	for ; bucket < len(r.buckets); bucket++ {
		r.buckets[bucket] = int32(len(segments) - 1)
	}
	return r
}

func (r *ruler) bucketAt(distance float64) int {
	return int(distance * r.perBucket)
}

// segmentAt returns the last segment that starts at or before a distance in [0, length].
func (r *ruler) segmentAt(distance float64) int {
	bucket := r.bucketAt(distance)
	low, high := int(r.buckets[bucket]), int(r.buckets[bucket+1])
	for low < high {
		middle := (low + high + 1) >> 1
		if r.starts[middle] <= distance {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return low
}

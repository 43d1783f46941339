package glb

import "math"

// sample is a value of up to four components at a time.
type sample struct {
	time  float64
	value [4]float64
}

// keys thins a stream of samples, so that straight lines between those that it keeps pass within a tolerance of them all.
//
// Each sample since the last key allows a range of slopes from that key. A new sample can end the line as long as
// its own slope is in all of those ranges, so only their overlap needs to be remembered.
type keys struct {
	width     int
	tolerance float64

	times, values []float32

	kept, latest            sample
	minSlope, greatestSlope [4]float64
}

// add takes a sample that is later than any before.
func (k *keys) add(next sample) {
	if len(k.times) == 0 {
		k.latest = next
		k.keepLatest()
		return
	}
	if !k.reaches(next) {
		k.keepLatest()
	}

	elapsed := next.time - k.kept.time
	for i := range k.width {
		rise := next.value[i] - k.kept.value[i]
		k.minSlope[i] = max(k.minSlope[i], (rise-k.tolerance)/elapsed)
		k.greatestSlope[i] = min(k.greatestSlope[i], (rise+k.tolerance)/elapsed)
	}
	k.latest = next
}

// reaches says whether a line from the last key to a sample passes near enough to all those between.
func (k *keys) reaches(next sample) bool {
	for i := range k.width {
		slope := (next.value[i] - k.kept.value[i]) / (next.time - k.kept.time)
		if slope < k.minSlope[i] || slope > k.greatestSlope[i] {
			return false
		}
	}
	return true
}

// keepLatest makes a key of the latest sample, unless it is one.
func (k *keys) keepLatest() {
	if len(k.times) > 0 && k.kept.time == k.latest.time {
		return
	}

	k.kept = k.latest
	k.times = append(k.times, float32(k.kept.time))
	for i := range k.width {
		k.values = append(k.values, float32(k.kept.value[i]))
		k.minSlope[i], k.greatestSlope[i] = math.Inf(-1), math.Inf(1)
	}
}

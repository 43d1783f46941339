package ride

import "math"

// channel is one of a seed's independent streams of random numbers.
type channel uint32

const (
	channelSlowNoise channel = iota + 1
	channelFastNoise
	channelShakePlace
	channelShakeStrength
)

// random returns the number in [0, 1) at a whole index of a stream. It is a hash,
// so every machine gets the same, in any order, with nothing sent.
func random(seed uint32, stream channel, index float64) float64 {
	return float64(mix(mix(mix(seed)^uint32(stream))^uint32(int64(index)))) / (1 << 32)
}

func mix(x uint32) uint32 {
	x ^= x >> 16
	x *= 0x7feb352d
	x ^= x >> 15
	x *= 0x846ca68b
	x ^= x >> 16
	return x
}

// noise eases between a random value in [−1, 1) at each whole x and the next.
func noise(seed uint32, stream channel, x float64) float64 {
	index := math.Floor(x)
	from, to := random(seed, stream, index), random(seed, stream, index+1)

	fraction := x - index
	eased := fraction * fraction * (3 - 2*fraction)
	return 2*(from+(to-from)*eased) - 1
}

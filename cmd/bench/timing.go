package main

import (
	"context"
	"math"
	"slices"
	"time"
)

// rounds is how often the contenders alternate, so that other load on the machine does not slow only one of them.
const rounds = 3

// figures are a contender's results by name: seconds for one operation, or a worst error or a count of mistakes.
type figures map[string]float64

// keepLowest takes in another round. Errors are the same in each.
func (f figures) keepLowest(round figures) {
	for name, figure := range round {
		if least, seen := f[name]; !seen || figure < least {
			f[name] = figure
		}
	}
}

// fastest repeats a batch of operations for a second, and returns the seconds per
// operation of the fastest: other work on the machine can only slow a batch down.
func fastest(batch int, operation func()) float64 {
	least := math.Inf(1)
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); {
		start := time.Now()
		for range batch {
			operation()
		}
		least = min(least, time.Since(start).Seconds())
	}
	return least / float64(batch)
}

// percentile sorts the samples.
func percentile(samples []float64, percent int) float64 {
	slices.Sort(samples)
	return samples[(len(samples)-1)*percent/100]
}

func pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

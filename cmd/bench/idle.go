package main

import (
	"context"
	"errors"
)

const (
	idleLayouts = 100
	// idleAllowance is a share of a core. Over watchTime it is four ticks of the clock that CPU time is counted in.
	idleAllowance = 0.001
)

// measureIdle keeps each layout open with one listener, and watches both servers over the same time.
func measureIdle(ctx context.Context) ([]row, error) {
	empty, err := startServer(ctx)
	if err != nil {
		return nil, err
	}
	defer empty.stop()
	full, err := startServer(ctx)
	if err != nil {
		return nil, err
	}
	defer full.stop()

	listeners := newLoadGenerator(ctx, ignore)
	defer listeners.leave()
	file := layoutSpec{points: linePoints, stations: 21, trains: 2, standing: true}.file()
	for range idleLayouts {
		id, err := full.create(ctx, file)
		if err == nil {
			_, err = listeners.join(full, id, "")
		}
		if err != nil {
			return nil, err
		}
	}

	// Go spends a while giving back the memory that opening them took.
	settled := pause(listeners.life, watchTime/4)
	emptyBefore, emptyErr := empty.usage(ctx)
	fullBefore, fullErr := full.usage(ctx)
	if err := errors.Join(settled, emptyErr, fullErr, pause(listeners.life, watchTime)); err != nil {
		return nil, err
	}
	emptyAfter, emptyErr := empty.usage(ctx)
	fullAfter, fullErr := full.usage(ctx)

	baseline := emptyAfter.coreShareSince(emptyBefore)
	cpu := atMost("CPU, with heartbeats", ofACore, fullAfter.coreShareSince(fullBefore), baseline+idleAllowance)
	return []row{cpu.beside(ofACore(baseline))}, errors.Join(emptyErr, fullErr)
}

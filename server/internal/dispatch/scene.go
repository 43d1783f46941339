package dispatch

import (
	"context"
	"slices"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/server/internal/protocol"
)

// Scene is all that a frame is worked out from. It is cheap to take and never changes, so another goroutine may pose it.
type Scene struct {
	Time   float64
	trains []trainInScene
}

type trainInScene struct {
	train *ride.Train
	state ride.State
	// legs has those that its roll depends on.
	legs []ride.Leg
	// trail identifies the train for as long as its ride goes on.
	trail *trail
}

// Scene returns every train's state at a time.
func (d *Dispatcher) Scene(time float64) Scene {
	scene := Scene{Time: time, trains: make([]trainInScene, len(d.line.Trains))}
	for i, train := range d.line.Trains {
		scene.trains[i] = d.trainInScene(train, time)
	}
	return scene
}

func (d *Dispatcher) trainInScene(train *ride.Train, time float64) trainInScene {
	journey, trail := d.journeys[train.Record.ID], d.trails[train.Record.ID]
	return trainInScene{train: train, state: train.StateAt(journey, time), legs: slices.Concat(trail.legs, journey.Legs), trail: trail}
}

func (t trainInScene) wagons(roller *ride.Roller, time float64) []ride.Pose {
	wagons := make([]ride.Pose, 0, len(t.train.Record.Wagons))
	wagons = t.train.AppendPoses(wagons, t.state.Head, t.state.Direction)
	roller.Roll(wagons, t.train, t.legs, time)
	return wagons
}

// Poser turns scenes into frames. It keeps each train's springs from one to the next. The zero value is ready to use.
type Poser struct {
	rollers map[*trail]*ride.Roller
}

// Frame returns the pose of every wagon. It fails only if the context ends.
func (p *Poser) Frame(ctx context.Context, scene Scene) (protocol.Frame, error) {
	frame := protocol.Frame{Time: scene.Time, Trains: make([]protocol.TrainFrame, len(scene.trains))}
	rollers := make(map[*trail]*ride.Roller, len(scene.trains))
	for i, posed := range scene.trains {
		if err := ctx.Err(); err != nil {
			return protocol.Frame{}, err
		}
		roller := p.rollers[posed.trail]
		if roller == nil {
			roller = &ride.Roller{}
		}
		rollers[posed.trail] = roller
		frame.Trains[i] = protocol.TrainFrame{ID: posed.train.Record.ID, State: posed.state, Wagons: posed.wagons(roller, scene.Time)}
	}
	p.rollers = rollers
	return frame, nil
}

package room

import (
	"fmt"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/server/internal/dispatch"
	"github.com/monorail/monorail/server/internal/protocol"
)

func setPlaying(playing bool) func(*room, editor.Command, *protocol.Reply) error {
	return func(r *room, _ editor.Command, _ *protocol.Reply) error {
		if r.clock.playing != playing {
			r.clock.setPlaying(playing)
			r.broadcast(protocol.ClockSet{Clock: r.clock.reading()})
			if !playing {
				r.advance()
				r.streamStill()
			}
		}
		return nil
	}
}

func restart(r *room, _ editor.Command, _ *protocol.Reply) error {
	r.restart()
	return nil
}

func (r *room) restart() {
	r.clock.restart()
	r.now = 0
	r.dispatcher = dispatch.New(r.document.Line)
	r.broadcast(protocol.ClockSet{Clock: r.clock.reading(), Journeys: r.dispatcher.Journeys()})
	r.streamNow(0)
	r.playtest.Follow()
}

func pullLever(r *room, command editor.Command, reply *protocol.Reply) error {
	train, err := command.Train(r.document)
	if err != nil {
		return err
	}
	planned, err := r.dispatcher.PullLever(train, r.now)
	if err != nil {
		return err
	}

	r.broadcast(planned)
	reply.Message = fmt.Sprintf("%s leaves for %s", train.Record.Name, train.Track.Station(planned.Leg.To).Record.Name)
	if !r.clock.playing {
		reply.Message += " when the ride plays"
	}
	return nil
}

func refreshWagons(r *room, command editor.Command, reply *protocol.Reply) error {
	train, err := command.Train(r.document)
	if err != nil {
		return err
	}

	refreshed := r.dispatcher.RefreshWagons(train, r.now)
	r.broadcast(refreshed)
	r.streamStill()

	noun := "wagons"
	if len(refreshed.Wagons) == 1 {
		noun = "wagon"
	}
	reply.Wagons = refreshed.Wagons
	reply.Message = fmt.Sprintf("Refreshed %d %s of %s", len(refreshed.Wagons), noun, train.Record.Name)
	return nil
}

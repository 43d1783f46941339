package glb

import (
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
)

// gauge is the room that the trains on a track take up, which its platforms are built round.
type gauge struct {
	hangOffset, width, height float64
}

// defaultGauge is that of a config and a wagon with no field set.
var defaultGauge = gauge{hangOffset: 450, width: 280, height: 300}

// gaugeOf goes by the track's first train, or else by the first config, as web/src/editor/level/gauge.ts does.
func gaugeOf(track *ride.Track, line *ride.Line, configs []layout.Config) gauge {
	for _, train := range line.Trains {
		if train.Track == track {
			return gaugeAround(train.Record.Wagons, train.Config.HangOffset)
		}
	}
	if len(configs) > 0 {
		return gaugeAround(configs[0].Wagons, configs[0].HangOffset)
	}
	return defaultGauge
}

func gaugeAround(wagons []layout.Wagon, hangOffset float64) gauge {
	if len(wagons) == 0 {
		return gauge{hangOffset: hangOffset, width: defaultGauge.width, height: defaultGauge.height}
	}

	room := gauge{hangOffset: hangOffset}
	for _, wagon := range wagons {
		room.width = max(room.width, wagon.Width)
		room.height = max(room.height, wagon.Height)
	}
	return room
}

// hangs says whether a body is below the rail, rather than on it or astride it.
func (g gauge) hangs() bool {
	return g.hangOffset > g.height/2
}

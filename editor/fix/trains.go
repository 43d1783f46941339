package fix

import (
	"fmt"
	"slices"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
)

// widenGaps tries the trains that are like the one that is worst affected, and then all on the track.
func widenGaps(t *target) (attempts []attempt) {
	extra := t.Value
	for range maxAttempts {
		wider := roundedUp(extra, 5)
		var alike, all []editor.Op
		for _, train := range t.document.Line.Trains {
			if train.Track != t.track {
				continue
			}
			op := set(schema.Train, train.Record.ID, fields{"wagons": spread(train.Record.Wagons, wider)})
			if all = append(all, op); layout.SameWagons(train.Record.Wagons, t.train.Record.Wagons) {
				alike = append(alike, op)
			}
		}

		attempts = append(attempts, attempt{"Widen the gaps between wagons", amount(wider, schema.Length), alike})
		if len(all) > len(alike) {
			attempts = append(attempts, attempt{"Widen the gaps of every train here", amount(wider, schema.Length), all})
		}
		extra = 1.15 * wider
	}
	return attempts
}

func spread(wagons []layout.Wagon, extra float64) []layout.Wagon {
	wagons = slices.Clone(wagons)
	for i := range wagons {
		wagons[i].Gap += extra
	}
	return wagons
}

func loadWagons(t *target) []attempt {
	if len(t.train.Record.Wagons) > 0 {
		return nil
	}
	return singleAttempt("Load Wagons From Config", set(schema.Train, t.Train, fields{"wagons": t.train.Config.Wagons}))
}

// startElsewhere tries stops from all along the track.
func startElsewhere(t *target) (attempts []attempt) {
	stations := t.train.Track.Stations
	stride := len(stations)/(2*maxAttempts) + 1
	for i := 0; i < len(stations); i += stride {
		if station := stations[i].Record; station.Stop != layout.StopPass {
			label := shortened("Start "+t.train.Record.Name, " at "+station.Name)
			attempts = append(attempts, singleAttempt(label, set(schema.Train, t.Train, fields{"startStation": station.ID}))...)
		}
	}
	return attempts
}

// shortened joins two parts of a label that hold names, within what a label may have.
func shortened(first, second string) string {
	const half = schema.MaxTextLength / 2
	return fmt.Sprintf("%.*s%.*s", half, first, half, second)
}

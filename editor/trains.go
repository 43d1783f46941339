package editor

import (
	"fmt"

	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/text"
)

func loadWagonsFromConfig(d *draft, args *arguments) (string, error) {
	train := args.train()
	if args.err != nil {
		return "", args.err
	}
	config := train.Config
	message := fmt.Sprintf("Loaded %s from %s", text.Counted(len(config.Wagons), "wagon"), config.Name)
	if layout.SameWagons(train.Record.Wagons, config.Wagons) {
		return message, nil
	}
	return message, d.set(Key{Kind: schema.Train.Name, ID: train.Record.ID}, values{"wagons": config.Wagons})
}

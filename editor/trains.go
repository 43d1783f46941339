package editor

import (
	"fmt"

	"github.com/monorail/monorail/editor/internal/schema"
)

func loadWagonsFromConfig(d *draft, args *arguments) (string, error) {
	train := args.train()
	if args.err != nil {
		return "", args.err
	}
	config := train.Config
	message := fmt.Sprintf("Loaded %s from %s", counted(len(config.Wagons), "wagon"), config.Name)
	return message, d.set(Key{Kind: schema.Train.Name, ID: train.Record.ID}, values{"wagons": config.Wagons})
}

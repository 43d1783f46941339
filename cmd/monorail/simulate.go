package main

import "github.com/monorail/monorail/editor/export"

type simulateCommand struct {
	File string    `arg:"" help:"A layout file or its zip, or - for standard input."`
	At   []float64 `required:"" placeholder:"SECONDS" help:"The times to show, such as 1,4,10."`
}

func (c *simulateCommand) Run(p *program) error {
	source, err := p.readLayout(c.File)
	if err != nil {
		return err
	}
	run, err := export.Simulate(source.Layout, c.At)
	if err != nil {
		return err
	}
	_, err = p.stdout.Write(run)
	return err
}

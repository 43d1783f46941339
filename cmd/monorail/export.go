package main

import "github.com/monorail/monorail/editor/export"

type exportCommand struct {
	File   string `arg:"" help:"A layout file, or - for standard input."`
	Format string `default:"json" help:"The format to write: json, or timetable for CSV."`
	Output string `short:"o" default:"-" placeholder:"OUT" help:"The file to write, in place of standard output."`
}

func (c *exportCommand) Run(p *program) error {
	format, err := export.FormatNamed(c.Format)
	if err != nil {
		return err
	}
	source, err := p.readLayout(c.File)
	if err != nil {
		return err
	}
	return p.writeFile(c.Output, format.Write(source))
}

package main

import (
	"fmt"

	"github.com/monorail/monorail/server"
)

type backupCommand struct {
	dataFolder
	Target string `arg:"" name:"new-folder" help:"Where the copy goes. Serve it with --data to restore it."`
}

func (c *backupCommand) Run(p *program) error {
	source, err := c.path()
	if err != nil {
		return err
	}
	copied, err := server.Backup(p.ctx, source, c.Target)
	if err != nil {
		return err
	}
	for _, hash := range copied.Missing {
		p.warnings = append(p.warnings, fmt.Sprintf("a layout uses the upload %.12s…, which the data folder lacks; upload it again", hash))
	}
	_, err = fmt.Fprintf(p.stdout, "Copied %s to %s (layouts: %d, uploads: %d)\n", source, c.Target, copied.Layouts, copied.Uploads)
	return err
}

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
	layouts, uploads, err := server.Backup(p.ctx, source, c.Target)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(p.stdout, "Copied %s to %s (layouts: %d, uploads: %d)\n", source, c.Target, layouts, uploads)
	return err
}

// Command bundle builds the browser client into static/client, so that the next
// build of monorail embeds it. Run it from the project's folder.
package main

import (
	"context"
	"errors"
	"log"
	"os"

	"github.com/monorail/monorail/web"
)

const folder = "static/client"

func main() {
	log.SetFlags(0)
	if err := bundle(); err != nil {
		log.Fatal(err)
	}
}

func bundle() error {
	if _, err := os.Stat("static/static.go"); err != nil {
		return errors.New("run this from the project's folder: go run ./cmd/bundle")
	}
	client, err := web.Client(context.Background(), os.Stderr)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.CopyFS(folder, client); err != nil {
		return err
	}
	// The folder must exist in a fresh clone too, or go:embed fails.
	return os.WriteFile(folder+"/.gitkeep", nil, 0o644)
}

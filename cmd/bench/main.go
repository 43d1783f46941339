// Command bench measures the rail's geometry in Go, in TypeScript and in the npm
// package curve-interpolator, all on one line and in one run. Run it from the
// repository's root. docs/performance.md has the method and the figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

func main() {
	rounds := flag.Int("rounds", 3, "how many times to measure everything; each figure is the best")
	flag.Parse()

	if err := run(context.Background(), *rounds, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// run has the contenders take turns, so that a busy spell on the machine does not fall on just one.
func run(ctx context.Context, rounds int, out, progress io.Writer) error {
	if rounds < 1 {
		return errors.New("-rounds needs a number from 1")
	}

	work := newWorkload()
	var inGo, inTypeScript, peer figures
	for round := range rounds {
		fmt.Fprintf(progress, "Round %d of %d\n", round+1, rounds)
		inNode, err := measureInNode(ctx, work)
		if err != nil {
			return err
		}
		measured, err := measureInGo(work)
		if err != nil {
			return err
		}

		inGo.keepBest(measured)
		inTypeScript.keepBest(inNode.TypeScript)
		peer.keepBest(inNode.Peer)
	}
	return report(out, inGo, inTypeScript, peer)
}

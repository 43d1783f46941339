// Command bench measures the rail's geometry in Go, in TypeScript and in the npm
// package curve-interpolator, all on one line and in one run. Run it from the
// repository's root. docs/performance.md has the method and the figures.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer) error {
	work := newWorkload()
	inNode, err := measureInNode(ctx, work)
	if err != nil {
		return err
	}
	return report(out, measureInGo(work), inNode.TypeScript, inNode.Peer)
}

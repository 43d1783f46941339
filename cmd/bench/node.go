package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// nodeFigures is what web/bench prints.
type nodeFigures struct {
	TypeScript, Peer figures
}

// measureInNode bundles web/bench, as the browser's code is bundled, and runs it.
func measureInNode(ctx context.Context, work workload) (nodeFigures, error) {
	folder, err := os.MkdirTemp("", "monorail-bench")
	if err != nil {
		return nodeFigures{}, err
	}
	defer os.RemoveAll(folder)

	script := filepath.Join(folder, "bench.cjs")
	bundle := exec.CommandContext(ctx, "web/node_modules/.bin/esbuild", "web/bench/main.ts",
		"--bundle", "--platform=node", "--log-level=warning", "--outfile="+script)
	bundle.Stderr = os.Stderr
	if err := bundle.Run(); err != nil {
		return nodeFigures{}, fmt.Errorf("bundling web/bench (run from the root, after npm ci in web): %w", err)
	}

	input, err := json.Marshal(work)
	if err != nil {
		return nodeFigures{}, err
	}
	node := exec.CommandContext(ctx, "node", script)
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	if err != nil {
		return nodeFigures{}, fmt.Errorf("running web/bench: %w", err)
	}

	var measured nodeFigures
	if err := json.Unmarshal(output, &measured); err != nil {
		return nodeFigures{}, fmt.Errorf("reading the figures of web/bench: %w", err)
	}
	return measured, nil
}

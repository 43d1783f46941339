package web

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/monorail/monorail/static"
)

// No bundle is committed, so a binary from a plain `go run` or `go install`
// carries the client's sources and builds them on its first start.
//
//go:embed package.json package-lock.json tsconfig.json src
var embeddedSources embed.FS

// stampFile, in a built client, holds the hash of the sources that it was built from.
const stampFile = "sources.sha256"

var errNoNode = errors.New("building the editor needs Node.js 20 or later, with npm on the PATH. " +
	"Install it from https://nodejs.org, or use a binary made by `make build`, which needs nothing else")

// Client returns the built browser client: the embedded one if it is up to date,
// or else one from the user's cache, which it builds first if need be and says so.
func Client(ctx context.Context, progress io.Writer) (fs.FS, error) {
	sources, hash, err := readSources()
	if err != nil {
		return nil, err
	}
	if embedded, err := fs.Sub(static.Client, "client"); err == nil && isBuiltFrom(embedded, hash) {
		return embedded, nil
	}
	return cachedClient(ctx, sources, hash, progress)
}

func cachedClient(ctx context.Context, sources map[string][]byte, hash string, progress io.Writer) (fs.FS, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("there is no cache folder to build the editor in: %w", err)
	}
	folder := filepath.Join(cache, "monorail", "client-"+hash[:16])
	if !isBuiltFrom(os.DirFS(folder), hash) {
		fmt.Fprintf(progress, "Building the editor into %s. This takes a few seconds, once.\n", folder)
		if err := build(ctx, sources, hash, folder); err != nil {
			return nil, err
		}
	}
	return os.DirFS(folder), nil
}

func isBuiltFrom(client fs.FS, hash string) bool {
	stamp, err := fs.ReadFile(client, stampFile)
	return err == nil && string(stamp) == hash
}

// readSources leaves out the tests, which do not change what is built.
func readSources() (sources map[string][]byte, hash string, err error) {
	sources = map[string][]byte{}
	digest := sha256.New()
	err = fs.WalkDir(embeddedSources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".test.ts") {
			return err
		}
		sources[name], err = embeddedSources.ReadFile(name)
		fmt.Fprintf(digest, "%s %x\n", name, sha256.Sum256(sources[name]))
		return err
	})
	return sources, fmt.Sprintf("%x", digest.Sum(nil)), err
}

// build works beside the folder and moves the result into place, so that a
// build which is interrupted, or runs twice at once, leaves no half of one.
func build(ctx context.Context, sources map[string][]byte, hash, folder string) error {
	npm, err := exec.LookPath("npm")
	if err != nil {
		return errNoNode
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o755); err != nil {
		return fmt.Errorf("building the editor: %w", err)
	}
	workshop, err := os.MkdirTemp(filepath.Dir(folder), "building-")
	if err != nil {
		return fmt.Errorf("building the editor: %w", err)
	}
	defer os.RemoveAll(workshop)

	sources["built/"+stampFile] = []byte(hash)
	if err := writeFiles(workshop, sources); err != nil {
		return fmt.Errorf("building the editor: %w", err)
	}
	steps := [][]string{
		{"ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"},
		{"run", "--silent", "build", "--", "--outdir=built"},
	}
	for _, arguments := range steps {
		step := exec.CommandContext(ctx, npm, arguments...)
		step.Dir = workshop
		if output, err := step.CombinedOutput(); err != nil {
			return fmt.Errorf("building the editor: npm %s: %w\n%s", arguments[0], err, output)
		}
	}

	// Renaming fails if the folder exists: another start got there first, or it is damaged.
	built := filepath.Join(workshop, "built")
	if os.Rename(built, folder) == nil || isBuiltFrom(os.DirFS(folder), hash) {
		return nil
	}
	return errors.Join(os.RemoveAll(folder), os.Rename(built, folder))
}

func writeFiles(folder string, files map[string][]byte) error {
	for name, content := range files {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

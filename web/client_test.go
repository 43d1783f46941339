//go:build unix

package web

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// workingNpm logs its arguments, and builds by copying a source's first line.
const workingNpm = `echo "$@" >> "$HOME/npm.log"
if [ "$1" = run ]; then
	read -r line < src/editor.tsx
	command -p mkdir built
	echo "built from $line" > built/editor.js
fi`

// machine gives the test an empty cache, and a PATH with only these shell scripts.
func machine(t *testing.T, programs map[string]string) (home string) {
	home = t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "PATH"} {
		t.Setenv(variable, home)
	}
	for name, script := range programs {
		must(t, os.WriteFile(filepath.Join(home, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
	}
	return home
}

// start gets the client as a first start would, from a source of one line.
func start(t *testing.T, source string, progress io.Writer) (script string, err error) {
	sources, hash, err := readSources(fstest.MapFS{"src/editor.tsx": {Data: []byte(source + "\n")}})
	must(t, err)
	client, err := cachedClient(t.Context(), sources, hash, progress)
	if err != nil {
		return "", err
	}
	built, err := fs.ReadFile(client, "editor.js")
	return strings.TrimSpace(string(built)), err
}

func cacheEntries(t *testing.T) []string {
	cache, err := os.UserCacheDir()
	must(t, err)
	entries, err := filepath.Glob(filepath.Join(cache, "monorail", "*"))
	must(t, err)
	return entries
}

func TestTheClientIsBuiltOnceForEachVersionOfItsSources(t *testing.T) {
	home := machine(t, map[string]string{"node": "", "npm": workingNpm})

	var progress strings.Builder
	for _, source := range []string{"one", "one", "two", "one"} {
		script, err := start(t, source, &progress)
		must(t, err)
		expect(t, "script", script, "built from "+source)
	}

	const build = "ci --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline\n" +
		"run --silent build -- --outdir=built\n"
	log, err := os.ReadFile(filepath.Join(home, "npm.log"))
	must(t, err)
	expect(t, "npm's runs", string(log), build+build)
	expect(t, "notices", strings.Count(progress.String(), "Building the editor into "+home), 2)
	expect(t, "folders in the cache", len(cacheEntries(t)), 2)
}

func TestACachedClientNeedsNoNode(t *testing.T) {
	machine(t, map[string]string{"node": "", "npm": workingNpm})
	_, err := start(t, "one", io.Discard)
	must(t, err)

	t.Setenv("PATH", t.TempDir())
	script, err := start(t, "one", io.Discard)
	must(t, err)
	expect(t, "script", script, "built from one")
}

func TestADamagedCacheIsBuiltAgain(t *testing.T) {
	machine(t, map[string]string{"node": "", "npm": workingNpm})
	_, err := start(t, "one", io.Discard)
	must(t, err)

	for _, lost := range []string{stampFile, "editor.js"} {
		must(t, os.Remove(filepath.Join(cacheEntries(t)[0], lost)))
		script, err := start(t, "one", io.Discard)
		must(t, err)
		expect(t, "the script after losing "+lost, script, "built from one")
	}
}

func TestWithoutNodeTheOnlyMessageSaysWhatToInstall(t *testing.T) {
	for _, programs := range []map[string]string{nil, {"node": ""}, {"npm": workingNpm}} {
		machine(t, programs)
		var progress strings.Builder
		_, err := start(t, "one", &progress)

		if !errors.Is(err, errNoNode) || !strings.Contains(err.Error(), "needs Node.js 20 or later") {
			t.Errorf("with %v the error is %v", slices.Collect(maps.Keys(programs)), err)
		}
		expect(t, "progress", progress.String(), "")
	}
}

func TestAFailedBuildShowsNpmsOutputAndLeavesNothing(t *testing.T) {
	machine(t, map[string]string{"node": "", "npm": "echo 'no network' >&2; exit 1"})

	_, err := start(t, "one", io.Discard)
	if want := "building the editor: npm ci: exit status 1\nno network\n"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	expect(t, "the cache", cacheEntries(t), nil)
}

func TestOnlyWhatIsBuiltCountsTowardsTheHash(t *testing.T) {
	_, without, err := readSources(fstest.MapFS{})
	must(t, err)

	for name, counts := range map[string]bool{
		"package-lock.json":        true,
		"src/editor.tsx":           true,
		"src/play/playtesting.ts":  true,
		"src/ride/curve.test.ts":   false,
		"src/panels/list.test.tsx": false,
		"src/testing/server.ts":    false,
		"src/ride/testdata/a.json": false,
	} {
		_, with, err := readSources(fstest.MapFS{name: {}})
		must(t, err)
		expect(t, name+" counts", with != without, counts)
	}
}

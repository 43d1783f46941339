package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set with -ldflags "-X main.release=v1.2.3" by the Makefile and the Dockerfile.
var release string

// version falls back on what Go recorded, as it does in `go install`.
func version() string {
	var recorded string
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "(devel)" {
		recorded = build.Main.Version
	}
	return cmp.Or(release, recorded, "development")
}

func versionLine() string {
	return fmt.Sprintf("monorail %s (%s, %s/%s)", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

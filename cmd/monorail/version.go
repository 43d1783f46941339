package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set with -ldflags "-X main.release=v1.2.3" by a build that has no git history to read, such as Docker's.
var release string

// version is the tag that the program was built from, or else the time and hash of its commit.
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

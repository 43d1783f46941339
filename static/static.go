// Package static holds the files that are served as they are.
package static

import "embed"

// Files are the style sheets and icons.
//
//go:embed css icons
var Files embed.FS

// Client holds the folder client: the browser client if `make build` built it
// before this binary, and otherwise nothing.
//
//go:embed all:client
var Client embed.FS

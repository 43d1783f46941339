// Package migrations holds the database's numbered migrations, for goose.
package migrations

import "embed"

// Files are the SQL files. One that has been released is never edited.
//
//go:embed *.sql
var Files embed.FS

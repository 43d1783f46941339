// Package player holds the reference player: one C++17 header that puts a game's
// trains where the editor shows them. docs/player.md is its manual.
package player

import _ "embed" // for Header

// Header is the text of monorail.hpp.
//
//go:embed monorail.hpp
var Header []byte

package editor

import (
	"crypto/rand"
	"strings"
)

// idLength gives 60 random bits: clients make up ids too, with no way to agree on them.
const idLength = 12

// NewID returns a random id.
func NewID() string {
	return strings.ToLower(rand.Text()[:idLength])
}

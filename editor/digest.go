package editor

import (
	"crypto/sha256"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/monorail/monorail/editor/internal/schema"
)

// Digest identifies what a command asks for. It is the same when the command is sent again, even by
// another tab or with its members in another order.
func (c Command) Digest() []byte {
	const length = 16 // bytes

	content := jsontext.Value(schema.Marshal([]any{c.Type, c.Gesture, c.Label, c.fields}))
	_ = content.Canonicalize() // JSON that has no canonical form is hashed as it is.
	sum := sha256.Sum256(content)
	return sum[:length]
}

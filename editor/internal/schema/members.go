package schema

import (
	"encoding/json"
	"iter"
)

// Members yields those of an object that has been checked already, in their order. Null has none.
func Members(object json.RawMessage) iter.Seq2[string, json.RawMessage] {
	return func(yield func(string, json.RawMessage) bool) {
		name, named := "", false
		for part := range Parts(object) {
			if !named {
				name, named = asText(part)
				continue
			}
			if !yield(name, part) {
				return
			}
			named = false
		}
	}
}

package schema

import (
	"bytes"
	"encoding/json"
	"iter"

	"github.com/monorail/monorail/editor/fault"
)

// [Parse] checks the syntax of its input once, and the functions here only slice that text. A jsontext.Decoder would
// check each nested value again, which makes decoding a large layout or a command 10 to 25 % slower.

// maxMembers is far more than any record has fields, or than fit in its properties.
const maxMembers = 10_000

// Object splits valid JSON into its members. Unlike json.Unmarshal, it refuses
// a name that appears twice, since one of the two values would be lost.
func Object(raw json.RawMessage, place string) (Values, error) {
	if !bytes.HasPrefix(raw, []byte("{")) {
		return nil, Needs(place, "an object", raw)
	}

	members := Values{}
	for name, value := range Members(raw) {
		if _, twice := members[name]; twice {
			return nil, fault.Invalid.At(At(place, Printable(name)), "is given twice")
		}
		if len(members) == maxMembers {
			return nil, fault.TooLarge.At(place, "an object may have at most %d fields", maxMembers)
		}
		members[name] = value
	}
	return members, nil
}

// List splits valid JSON into at most limit entries. Null is an empty list.
func List(raw json.RawMessage, place string, limit int) ([]json.RawMessage, error) {
	if IsNull(raw) {
		return nil, nil
	}
	if raw[0] != '[' {
		return nil, Needs(place, "a list", raw)
	}

	var entries []json.RawMessage
	for entry := range Parts(raw) {
		if len(entries) == limit {
			return nil, fault.TooLarge.At(place, "may hold at most %d entries", limit)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// Parts yields the entries of a list, or each name and then its value of an object. The JSON must be valid.
func Parts(raw json.RawMessage) iter.Seq[json.RawMessage] {
	return func(yield func(json.RawMessage) bool) {
		start, depth := 1, 0
		for i := start; i < len(raw) && depth >= 0; i++ {
			endsPart := false
			switch raw[i] {
			case '"':
				i = closingQuote(raw, i)
			case '[', '{':
				depth++
			case ']', '}':
				endsPart = depth == 0
				depth--
			case ',', ':':
				endsPart = depth == 0
			}
			if !endsPart {
				continue
			}

			if part := bytes.TrimSpace(raw[start:i:i]); len(part) > 0 && !yield(part) {
				return
			}
			start = i + 1
		}
	}
}

func closingQuote(raw json.RawMessage, opening int) int {
	i := opening + 1
	for ; i < len(raw) && raw[i] != '"'; i++ {
		if raw[i] == '\\' {
			i++
		}
	}
	return i
}

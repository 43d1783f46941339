package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/monorail/monorail/editor/fault"
)

// Values holds fields as JSON, by name. Null stands for a field that is unset.
type Values = map[string]json.RawMessage

// Null is the value of a field that is unset.
var Null = json.RawMessage("null")

// IsNull says whether a value is null or absent.
func IsNull(raw json.RawMessage) bool {
	return len(raw) == 0 || bytes.Equal(raw, Null)
}

// At joins a place, such as tracks[0], and the name of a field in it.
func At(place, name string) string {
	if place == "" {
		return name
	}
	return place + "." + name
}

// Index returns the place of an entry in a list.
func Index(place string, i int) string {
	return place + "[" + strconv.Itoa(i) + "]"
}

// Needs reports a value of the wrong form.
func Needs(place, wanted string, got json.RawMessage) error {
	if IsNull(got) {
		return fault.Invalid.At(place, "needs %s", wanted)
	}

	const longest = 40
	var compact bytes.Buffer
	if json.Compact(&compact, got) != nil {
		return fault.Invalid.At(place, "needs %s", wanted)
	}
	shown := []rune(compact.String()[:min(compact.Len(), 4*longest+4)])
	if len(shown) > longest {
		shown = append(shown[:longest], '…')
	}
	return fault.Invalid.At(place, "needs %s, not %s", wanted, string(shown))
}

// Printable makes a name from the input safe to put in a one-line message.
func Printable(name string) string {
	quoted := fmt.Sprintf("%.60q", name)
	return strings.TrimSuffix(strings.TrimPrefix(quoted, `"`), `"`)
}

// Marshal is json.Marshal for values that always have a JSON form, and it
// leaves <, > and & as they were typed.
func Marshal(value any) json.RawMessage {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(fmt.Sprintf("schema: %T has no JSON form: %v", value, err))
	}
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}

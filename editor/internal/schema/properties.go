package schema

import (
	"bytes"
	"encoding/json"
	"math"

	"github.com/monorail/monorail/editor/fault"
)

// readProperties keeps an object's text but for its spaces, so the order of its members and the digits of its numbers last.
func readProperties(raw json.RawMessage, place string) (string, error) {
	var compact bytes.Buffer
	if !bytes.HasPrefix(raw, []byte("{")) || json.Compact(&compact, raw) != nil {
		return "", Needs(place, "an object", raw)
	}
	if compact.Len() > MaxFreeSize {
		return "", fault.TooLarge.At(place, "may have at most %d KiB", MaxFreeSize>>10)
	}
	return compact.String(), checkProperties(compact.Bytes(), place, MaxFreeDepth)
}

// checkProperties refuses what a browser could not hand back as it was: a name that appears twice, or an infinite number.
func checkProperties(raw json.RawMessage, place string, depth int) error {
	if raw[0] != '{' && raw[0] != '[' {
		if number, isNumber := asNumber(raw); isNumber && math.IsInf(number, 0) {
			return Needs(place, "a number that fits in 64 bits", raw)
		}
		return nil
	}
	if depth == 0 {
		return fault.TooLarge.At(place, "may be nested at most %d deep", MaxFreeDepth)
	}
	if raw[0] == '{' {
		if _, err := Object(raw, place); err != nil {
			return err
		}
	}
	for part := range Parts(raw) {
		if err := checkProperties(part, place, depth-1); err != nil {
			return err
		}
	}
	return nil
}

package merge

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/monorail/monorail/editor/internal/schema"
)

// curveKey is an alpha and a fraction.
type curveKey = [2]float64

// mergeCurve knows a key by its value, so moving one removes it and adds another.
// Where both sides did that to one key, the wanted curve replaces the present one.
func mergeCurve(path Path, values Values, accept Accept) json.RawMessage {
	base, wanted, present := curveOf(values.Base), curveOf(values.Wanted), curveOf(values.Present)
	removed, added := without(base, wanted), without(wanted, base)
	kept := without(present, removed)

	edit := Edit{Conflicts: len(kept) != len(present)-len(removed)}
	for _, key := range slices.Concat(removed, added) {
		edit.Paths = append(edit.Paths, path.To(strconv.FormatFloat(key[0], 'g', -1, 64)))
	}
	merged := slices.Concat(kept, added)
	slices.SortFunc(merged, func(a, b curveKey) int { return cmp.Compare(a[0], b[0]) })
	for i := 1; i < len(merged); i++ {
		edit.Conflicts = edit.Conflicts || merged[i][0] == merged[i-1][0]
	}

	switch {
	case !accept(edit):
		return values.Present
	case edit.Conflicts:
		return values.Wanted
	default:
		return schema.Marshal(merged)
	}
}

func curveOf(raw json.RawMessage) (keys []curveKey) {
	_ = json.Unmarshal(raw, &keys) // It was checked when it was read.
	return keys
}

func without(keys, others []curveKey) []curveKey {
	return slices.DeleteFunc(slices.Clone(keys), func(key curveKey) bool { return slices.Contains(others, key) })
}

package layout_test

import (
	"fmt"
	"strings"
	"testing"
)

func hashOf(digit string) string {
	return strings.Repeat(digit, 64)
}

func TestAssetsListsEachUploadOnceInOrder(t *testing.T) {
	want := []string{hashOf("0"), hashOf("1"), hashOf("2"), hashOf("3"), hashOf("a"), hashOf("f")}
	source, _ := decode(t, fileWith(fmt.Sprintf(`"tracks": [{"id": "t"}],
		"backdrops": [{"asset": %q}, {"asset": %[1]q}],
		"trains": [{"track": "t", "config": "c", "wagons": [{"mesh": %q}, {"mesh": "cab"}]}],
		"configs": [{}, {"id": "c", "wagons": [{"mesh": %q}], "sound": {"departure": %q, "engine": %q, "brake": %q}}]`,
		want[5], want[4], want[3], want[2], want[1], want[0])))
	expect(t, want, source.Assets())
}

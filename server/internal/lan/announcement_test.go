package lan

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/monorail/monorail/server/internal/expect"
)

func TestJunkIsNotAnAnnouncement(t *testing.T) {
	for _, packet := range []string{
		``, "\x00\xff\x01", `null`, `[]`, `{}`,
		`{"monorail":1,"id":"a","port":80`,
		`{"monorail":1,"id":"a","port":80} and more`,
		`{"monorail":2,"id":"a","port":80}`,
		`{"monorail":1,"port":80}`,
		`{"monorail":1,"id":"a"}`,
		`{"monorail":1,"id":"a","port":-1}`,
		`{"monorail":1,"id":"a","port":65536}`,
		`{"monorail":1,"id":"a","port":"80@other.example"}`,
		`{"monorail":1,"id":"a","port":80,"name":7}`,
		`{"monorail":1,"port":80,"id":"` + strings.Repeat("a", maxIDBytes+1) + `"}`,
		`{"monorail":1,"id":"a","port":80}` + strings.Repeat(" ", maxPacketBytes),
	} {
		if heard, ok := decode([]byte(packet)); ok {
			t.Errorf("%q was read as %+v", packet, heard)
		}
	}
}

func TestMembersFromALaterVersionAreSkipped(t *testing.T) {
	heard, _ := decode([]byte(`{"monorail":1,"id":"a","name":"Ann","port":80,"url":"http://other.example"}`))
	expect.Equal(t, "what is read", heard, hello("a", "Ann", 80))
}

func TestAHeardNameIsOneShortVisibleLine(t *testing.T) {
	for sent, want := range map[string]string{
		"Ann’s 駅":                "Ann’s 駅",
		"  two\r\n\tlines ":      "two lines",
		"\u202eturned\x00\u200b": "turned",
		"👩\u200d🔧":               "👩\u200d🔧",
		strings.Repeat("駅", 48):  strings.Repeat("駅", 48),
		strings.Repeat("駅", 49):  strings.Repeat("駅", 47) + "…",
	} {
		heard, _ := decode(hello("a", sent, 80).encode())
		expect.Equal(t, sent, heard.Name, want)
	}
}

func TestTheLongestNameFitsInAPacket(t *testing.T) {
	// JSON spends six bytes on this character, and no more on any other in a name.
	longest := goodbye(hello(rand.Text(), displayName(strings.Repeat("<", 1000)), 65535))
	heard, _ := decode(longest.encode())
	expect.Equal(t, "what is read", heard, longest)
}

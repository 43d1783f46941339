package lan

import (
	"encoding/json"
	"strings"
	"unicode"
)

const (
	// formatVersion changes only if an older server would misread the packet. Members that it does not know are skipped.
	formatVersion = 1

	maxPacketBytes    = 512
	maxIDBytes        = 32
	maxNameCharacters = 48
)

// announcement is one packet. Anyone on the network can read it and forge it, so it holds no secret and no address.
type announcement struct {
	Version int `json:"monorail"`
	// ID is new at each start. By it a server knows its own packets, and one server that it receives on two networks.
	ID      string `json:"id"`
	Name    string `json:"name"`
	Port    uint16 `json:"port"`
	Leaving bool   `json:"leaving,omitempty"`
}

func (a announcement) encode() []byte {
	packet, _ := json.Marshal(a) // Strings and numbers cannot fail.
	return packet
}

// decode reports false for a packet that is not an announcement.
func decode(packet []byte) (announcement, bool) {
	var a announcement
	if len(packet) > maxPacketBytes || json.Unmarshal(packet, &a) != nil {
		return announcement{}, false
	}
	if a.Version != formatVersion || a.ID == "" || len(a.ID) > maxIDBytes || a.Port == 0 {
		return announcement{}, false
	}

	a.Name = displayName(a.Name)
	return a, true
}

// displayName makes one short line of any text, with nothing in it that could hide or reorder what stands beside it.
func displayName(text string) string {
	visible := strings.Map(func(r rune) rune {
		// Emoji and some scripts need the joiners.
		if unicode.IsGraphic(r) || unicode.IsSpace(r) || unicode.Is(unicode.Join_Control, r) {
			return r
		}
		return -1
	}, text)

	line := []rune(strings.Join(strings.Fields(visible), " "))
	if len(line) > maxNameCharacters {
		return string(line[:maxNameCharacters-1]) + "…"
	}
	return string(line)
}

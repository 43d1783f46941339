package room

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
)

const (
	// maxPresenceSize is in bytes. It bounds what one person can make the room hold and pass on.
	maxPresenceSize = 64 << 10
	// maxNameLength is the most characters in a person's name.
	maxNameLength = 40
	// maxPeople bounds the presence that a room passes on, which grows with the square of their number.
	maxPeople = 200
)

var errTooManyPeople = fault.TooMany.Errorf("this layout has %d people in it already", maxPeople)

// CheckName refuses what cannot be a person's name.
func CheckName(name string) error {
	if strings.TrimSpace(name) == "" || !utf8.ValidString(name) || utf8.RuneCountInString(name) > maxNameLength {
		return fault.Invalid.At("name", "needs UTF-8 text of 1 to %d characters", maxNameLength)
	}
	return nil
}

// peerID is the same each time that a tab connects. Changes show their client to
// everyone, so it depends on the role too, or a viewer could take an editor's place.
func peerID(options ViewerOptions) string {
	hash := sha256.Sum256([]byte(string(options.Role) + " " + cmp.Or(options.Client, rand.Text())))
	return hex.EncodeToString(hash[:8])
}

// people returns the viewers that gave a name, in the order in which they came.
func (r *room) people() []*Viewer {
	return slices.DeleteFunc(slices.Clone(r.viewers), func(viewer *Viewer) bool { return !viewer.IsPerson() })
}

// viewerOf returns the viewer that has a peer's id, or nil.
func (r *room) viewerOf(id string) *Viewer {
	if i := slices.IndexFunc(r.viewers, func(viewer *Viewer) bool { return viewer.peer.ID == id }); i >= 0 {
		return r.viewers[i]
	}
	return nil
}

// colorFor gives an author the same colour in every tab and visit, unless someone here has it already.
func (r *room) colorFor(author string) int {
	var taken [protocol.Colors]bool
	for _, other := range r.people() {
		if other.options.Author == author && author != anonymous {
			return other.peer.Color
		}
		taken[other.peer.Color] = true
	}

	own := int(crc32.ChecksumIEEE([]byte(author)) % protocol.Colors)
	for step := range protocol.Colors {
		if color := (own + step) % protocol.Colors; !taken[color] {
			return color
		}
	}
	return own
}

// sendToPeople sends a message to every person but one. Viewers that gave no name do not get it.
func (r *room) sendToPeople(except *Viewer, message protocol.Message) {
	data := protocol.Encode(message)
	for _, viewer := range r.people() {
		if viewer != except {
			viewer.enqueue(data)
		}
	}
	r.peopleChanged = true
}

// IsPerson says whether the viewer gave a name, and so sees the others and is seen by them.
func (v *Viewer) IsPerson() bool {
	return v.options.Name != ""
}

// SetAway tells the others that a person's connection has stopped answering, or answers again.
func (v *Viewer) SetAway(away bool) {
	v.inRoom(func() {
		v.peer.Away = away
		v.room.sendToPeople(v, v.peer)
		if away {
			v.room.playtest.StopWaitingFor(v.peer.ID)
		}
	})
}

func (v *Viewer) handlePresence(data []byte) error {
	var presence protocol.Presence
	if err := v.readPersonal("presence", data, maxPresenceSize, &presence); err != nil {
		return err
	}
	if presence.Name != "" {
		if err := CheckName(presence.Name); err != nil {
			return err
		}
	}

	v.inRoom(func() {
		kept := v.peer.Presence
		presence.Name = cmp.Or(presence.Name, kept.Name)
		v.peer.Presence = presence
		v.room.sendToPeople(v, v.peer)
		if presence.Selection == nil {
			v.peer.Selection = kept.Selection
		}
	})
	return nil
}

// readPersonal reads a message that only a person may send, and that is no command.
func (v *Viewer) readPersonal(what string, data []byte, maxSize int, message any) error {
	if !v.IsPerson() {
		return fault.NotNow.Errorf("a %s needs a socket that was opened with a name", what)
	}
	if len(data) > maxSize {
		return fault.TooLarge.Errorf("a %s may have at most %d KiB", what, maxSize>>10)
	}

	err := json.Unmarshal(data, message)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fault.Invalid.At(wrong.Field, "cannot be this %s", wrong.Value)
	}
	if err != nil {
		return fault.Invalid.Errorf("a %s must be plain UTF-8 JSON", what)
	}
	return nil
}

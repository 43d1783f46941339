package room

import (
	"slices"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/store"
)

// refusalMemory is how many commands back a refusal is remembered, and so how many a client may leave unanswered.
const refusalMemory = 128

// senders knows, by client, what became of the commands whose answers may have been lost.
type senders map[string]store.Sender

// outcomeOf says whether a command has been dealt with already, and if it was refused, why.
func (s senders) outcomeOf(origin editor.Origin) (answered bool, err error) {
	sender := s[origin.Client]
	if !origin.IsNumbered() || origin.Seq > sender.Seq {
		return false, nil
	}
	for _, refusal := range sender.Refused {
		if refusal.Seq == origin.Seq {
			return true, refusal.Error
		}
	}
	return true, nil
}

// note remembers a command's refusal, if it has one. That is stored with the client's
// next change: until then, the command would simply be run again.
func (s senders) note(origin editor.Origin, err error) {
	if !origin.IsNumbered() {
		return
	}
	sender := s[origin.Client]
	sender.Refused = slices.DeleteFunc(sender.Refused, func(refusal protocol.Refusal) bool {
		return refusal.Seq >= origin.Seq || refusal.Seq <= origin.Seq-refusalMemory
	})
	if err != nil {
		refusal := protocol.Refusal{Answer: protocol.Answer{Seq: origin.Seq}, Error: fault.From(err)}
		sender.Refused = append(sender.Refused, refusal)
	}
	s[origin.Client] = sender
}

func (s senders) commit(origin editor.Origin) {
	if origin.IsNumbered() {
		s[origin.Client] = store.Sender{Seq: origin.Seq, Refused: s[origin.Client].Refused}
	}
}

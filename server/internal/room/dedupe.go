package room

import (
	"context"
	"slices"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/store"
)

// dedupe keeps a command whose answer was lost from running twice. A command is the same only if its client, its seq and
// its content all are, so that no other command is ever acknowledged in its place.
type dedupe struct {
	// lastSeq has each client's highest seq that made a change. Above it there is no receipt to look up.
	lastSeq map[string]int64
	// unsaved has, by client, the receipts that will be stored with its next change. Until then their commands would simply run again.
	unsaved map[string][]store.Receipt
}

// earlierReceipt returns nil for a command that has to run.
func (r *room) earlierReceipt(command editor.Command) (*store.Receipt, error) {
	if !command.IsNumbered() || command.Seq > r.dedupe.lastSeq[command.Client] {
		return nil, nil
	}
	return r.store.FindReceipt(context.WithoutCancel(r.life), r.id, command.Origin, command.Digest())
}

// refusalsOf returns what a snapshot tells a client of its commands that were refused.
func (r *room) refusalsOf(client string) ([]protocol.Refusal, error) {
	if r.dedupe.lastSeq[client] == 0 {
		return nil, nil
	}

	receipts, err := r.store.Refusals(context.WithoutCancel(r.life), r.id, client)
	var refusals []protocol.Refusal
	for _, receipt := range receipts {
		refusals = append(refusals, protocol.Refusal{Answer: protocol.Answer{Seq: receipt.Seq}, Error: receipt.Refusal})
	}
	return refusals, err
}

// note keeps the receipt of a command that made no change.
func (d *dedupe) note(command editor.Command, refusal error) {
	if !command.IsNumbered() {
		return
	}
	receipt := store.Receipt{Seq: command.Seq, Digest: command.Digest()}
	if refusal != nil {
		receipt.Refusal = fault.From(refusal)
	}

	earlier := d.unsaved[command.Client]
	d.unsaved[command.Client] = append(earlier[max(len(earlier)-store.ReceiptsKept, 0):], receipt)
}

// receiptsFor returns the receipts to store with a command's change. It leaves out those of later commands,
// which have yet to be sent again and may then end otherwise.
func (d *dedupe) receiptsFor(command editor.Command) []store.Receipt {
	if !command.IsNumbered() {
		return nil
	}
	isLater := func(other store.Receipt) bool { return other.Seq > command.Seq }
	earlier := slices.DeleteFunc(slices.Clone(d.unsaved[command.Client]), isLater)
	return append(earlier, store.Receipt{Seq: command.Seq, Digest: command.Digest()})
}

// saved follows a change, with which its client's receipts were stored.
func (d *dedupe) saved(origin editor.Origin) {
	if origin.IsNumbered() {
		d.lastSeq[origin.Client] = max(d.lastSeq[origin.Client], origin.Seq)
		delete(d.unsaved, origin.Client)
	}
}

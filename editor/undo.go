package editor

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/monorail/monorail/editor/fault"
)

// takeBack inverts an author's last change, or their last undo. It leaves alone
// whatever someone else has written since, and never removes their work.
func (doc *Document) takeBack(command Command, history *History) (Result, error) {
	action, author := command.Type, command.Author
	change := history.next(author, action)
	switch {
	case change == nil:
		return Result{}, fault.NotNow.Errorf("there is nothing to %s", action)
	case command.Since != nil && change.Revision > *command.Since && change.Client != command.Client:
		return Result{}, fault.NotNow.Errorf("another tab has made a change since this %s was asked for", action)
	}

	d := newDraft(doc)
	d.exact = true
	inverse := &inversion{others: history.writesSince(author, change.Revision), spared: map[string]bool{}}
	for _, diff := range change.Diffs {
		inverse.add(diff, d.fieldsOf(diff.Key))
	}
	inverse.sparePointsOfSparedTracks()

	done := map[string]string{actionUndo: "Undid", actionRedo: "Redid"}[action]
	message := fmt.Sprintf("%s %s", done, change.Label)
	if len(inverse.spared) > 0 {
		message += fmt.Sprintf(", except for what %s has changed since", inverse.sparedAuthor())
	}

	result, err := d.commitOps(inverse.ops, change.Label, message)
	if err != nil || len(result.Change.Diffs) == 0 {
		// The step is still used up, or it would block all those before it.
		const refusal = "Could not %s %s: %s has changed or built on it since"
		result, err = newDraft(doc).commit(change.Label, fmt.Sprintf(refusal, action, change.Label, inverse.sparedAuthor()))
	}
	result.Change.Action = action
	result.Incomplete = len(inverse.spared) > 0 || len(result.Change.Diffs) == 0
	return result, err
}

func (d *draft) commitOps(ops []Op, label, message string) (Result, error) {
	for _, op := range parentsFirst(ops) {
		if err := d.apply(op, op.String()); err != nil {
			return Result{}, err
		}
	}
	return d.commit(label, message)
}

// inversion gathers the ops that take back as much of a change as is still its author's.
//
// It goes by the values as well as by who wrote them, since the history holds
// only each author's latest steps.
type inversion struct {
	others writes
	ops    []Op
	// spared has the name of each person for whose sake something is left as it is.
	spared       map[string]bool
	sparedTracks []Key
}

// add takes the record's present fields, nil if it does not exist.
func (v *inversion) add(diff Diff, present Fields) {
	switch {
	case diff.After == nil && present == nil:
		v.ops = append(v.ops, Op{Op: opCreate, Key: diff.Key, Fields: diff.Before})
	case diff.After == nil || present == nil:
		v.spareRecord(diff.Key)
	case diff.Before == nil && v.isAsCreated(diff, present):
		v.ops = append(v.ops, Op{Op: opDelete, Key: diff.Key})
	case diff.Before == nil:
		v.spareRecord(diff.Key)
	default:
		v.restoreFields(diff, present)
	}
}

// isAsCreated leaves the order out: the editor itself moves it to make room.
func (v *inversion) isAsCreated(diff Diff, present Fields) bool {
	for name := range v.others[diff.Key] {
		if name != orderField {
			return false
		}
	}

	present[orderField] = diff.After[orderField]
	// A log from before a field existed does not have it, and the record has since taken its default.
	created := overlaid(kindNamed(diff.Kind).Defaults(), diff.After)
	_, altered := newDiff(diff.Key, created, present)
	return !altered
}

func (v *inversion) restoreFields(diff Diff, present Fields) {
	restored := Fields{}
	for name, value := range diff.After {
		if writer, written := v.others[diff.Key][name]; written || !bytes.Equal(valueOf(present, name), value) {
			v.spared[writer.Name] = true
		} else {
			restored[name] = diff.Before[name]
		}
	}
	v.ops = append(v.ops, Op{Op: opSet, Key: diff.Key, Fields: restored})
}

// sparePointsOfSparedTracks keeps the rail of a new track that someone has taken up.
func (v *inversion) sparePointsOfSparedTracks() {
	v.ops = slices.DeleteFunc(v.ops, func(op Op) bool {
		return op.Op == opDelete && slices.Contains(v.sparedTracks, trackKey(op.Track))
	})
}

func (v *inversion) spareRecord(key Key) {
	if key == trackKey(key.ID) {
		v.sparedTracks = append(v.sparedTracks, key)
	}
	if len(v.others[key]) == 0 {
		v.spared[""] = true
	}
	for _, writer := range v.others[key] {
		v.spared[writer.Name] = true
	}
}

// sparedAuthor names whose work was left alone, if it is all one known person's.
func (v *inversion) sparedAuthor() string {
	const unknown = "someone else"
	if names := slices.Collect(maps.Keys(v.spared)); len(names) == 1 {
		return cmp.Or(names[0], unknown)
	}
	return unknown
}

package editor

import (
	"bytes"
	"fmt"

	"github.com/monorail/monorail/editor/fault"
)

// takeBack inverts an author's last change, or their last undo. It leaves alone
// whatever someone else has altered since, and never removes their work.
func (doc *Document) takeBack(action, author string, history *History) (Result, error) {
	change := history.next(author, action)
	if change == nil {
		return Result{}, fault.NotNow.Errorf("there is nothing to %s", action)
	}

	done := map[string]string{actionUndo: "Undid", actionRedo: "Redid"}[action]
	message := fmt.Sprintf("%s %s", done, change.Label)

	d := newDraft(doc)
	d.exact = true
	ops, whole := d.inverseOf(change)
	if !whole {
		message += ", except for what someone else has changed since"
	}

	result, err := d.commitOps(ops, change.Label, message)
	if err != nil || len(result.Change.Diffs) == 0 {
		// The step is still used up, or it would block all those before it.
		message = fmt.Sprintf("Could not %s %s: someone else has changed or built on it since", action, change.Label)
		result, err = newDraft(doc).commit(change.Label, message)
	}
	result.Change.Action = action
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

// inverseOf returns the ops that take back as much of a change as still stands
// as it was left, and whether that is all of it.
func (d *draft) inverseOf(change *Change) (ops []Op, whole bool) {
	whole = true
	for _, diff := range change.Diffs {
		op, intact := diff.inverse(d.fieldsOf(diff.Key))
		whole = whole && intact
		if op.Op != "" {
			ops = append(ops, op)
		}
	}
	return ops, whole
}

// inverse takes the record's present fields, nil if it does not exist. The op
// is zero if none of the diff can be taken back.
func (d Diff) inverse(present Fields) (op Op, intact bool) {
	switch {
	case d.After == nil && present == nil:
		return Op{Op: opCreate, Key: d.Key, Fields: d.Before}, true
	case d.After == nil || present == nil:
		return Op{}, false
	case d.Before == nil:
		// The order is left out: the editor itself moves it to make room.
		present[orderField] = d.After[orderField]
		// A log from before a field existed does not have it, and the record has since taken its default.
		created := overlaid(kindNamed(d.Kind).Defaults(), d.After)
		if _, altered := newDiff(d.Key, created, present); altered {
			return Op{}, false
		}
		return Op{Op: opDelete, Key: d.Key}, true
	}

	restored := Fields{}
	for name, value := range d.After {
		if bytes.Equal(valueOf(present, name), value) {
			restored[name] = d.Before[name]
		}
	}
	return Op{Op: opSet, Key: d.Key, Fields: restored}, len(restored) == len(d.After)
}

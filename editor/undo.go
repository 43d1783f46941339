package editor

import (
	"fmt"

	"github.com/monorail/monorail/editor/fault"
)

// undoOrRedo inverts an author's last change, or their last undo.
func (doc *Document) undoOrRedo(command Command, history *History) (Result, error) {
	action := command.Type
	change := history.next(command.Author, action)
	switch {
	case change == nil:
		return Result{}, fault.NotNow.Errorf("there is nothing to %s", action)
	case command.Since != nil && change.Revision > *command.Since && change.Client != command.Client:
		return Result{}, fault.NotNow.Errorf("another tab has made a change since this %s was asked for", action)
	}

	inverse := newInversion(doc, change, history)
	result, err := inverse.commit()
	result.Change.Action = action

	done := map[string]string{actionUndo: "Undid", actionRedo: "Redid"}[action]
	switch {
	case len(result.Change.Diffs) == 0:
		// The step is still used up, or it would block all those before it.
		const refusal = "Could not %s %s: %s has changed or built on it since"
		result.Message, result.Incomplete = fmt.Sprintf(refusal, action, change.Label, inverse.skippedAuthor()), true
	case inverse.isIncomplete:
		const partly = "%s %s, except for what %s has changed since"
		result.Message, result.Incomplete = fmt.Sprintf(partly, done, change.Label, inverse.skippedAuthor()), true
	default:
		result.Message = done + " " + change.Label
	}
	return result, err
}

// cancel undoes the part of a gesture that has arrived. After a lost connection, only the server knows
// which part that is and what it replaced.
func (doc *Document) cancel(command Command, history *History) (Result, error) {
	if command.Gesture == "" {
		return Result{}, fault.Invalid.At("gesture", "is required")
	}
	steps := history.stepsOfGesture(command.Author, command.Gesture)
	if len(steps) == 0 {
		return newDraft(doc).commit("", "")
	}

	gesture := Merged(steps)
	result, err := newInversion(doc, &gesture, history).commit()
	result.Change.Cancelled = true
	return result, err
}

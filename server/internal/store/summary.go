package store

import (
	"encoding/json"
	"slices"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/server/internal/protocol"
)

// How much of a change the history spells out.
const (
	mostTouched = 4
	mostAuthors = 20
)

func summaryOf(change *editor.Change) protocol.Summary {
	summary := protocol.Summary{
		Label: change.Label, Action: change.Action,
		Authors: []editor.Author{change.Writer()},
		Steps:   1, Records: len(change.Diffs),
	}
	for _, diff := range change.Diffs[:min(len(change.Diffs), mostTouched)] {
		touched := protocol.Touched{Key: diff.Key}
		for _, side := range []editor.Fields{diff.Before, diff.After} {
			_ = json.Unmarshal(side["name"], &touched.Name) // Most diffs have no name.
		}
		summary.Touched = append(summary.Touched, touched)
	}
	return summary
}

// summaryOfMerged takes the summaries of the entries that were merged, the oldest first.
func summaryOfMerged(merged *editor.Change, parts []protocol.Summary) protocol.Summary {
	summary := summaryOf(merged)
	summary.Steps, summary.Authors = 0, nil
	for _, part := range slices.Backward(parts) {
		summary.Steps += part.Steps
		for _, author := range part.Authors {
			isSame := func(other editor.Author) bool { return other.ID == author.ID }
			if len(summary.Authors) < mostAuthors && !slices.ContainsFunc(summary.Authors, isSame) {
				summary.Authors = append(summary.Authors, author)
			}
		}
	}
	return summary
}

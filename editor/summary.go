package editor

import (
	"encoding/json"
	"slices"
)

// These limit how much of a change the history lists.
const (
	maxTouched = 4
	maxAuthors = 20
)

// Summary says who changed what.
type Summary struct {
	Label   string   `json:"label"`
	Action  string   `json:"action,omitempty"`
	Authors []Author `json:"authors,omitempty"`
	// Steps is above 1 where old history has been thinned, and 0 for the layout's creation.
	Steps int `json:"steps"`
	// Records is how many changed, and Touched has the first few.
	Records int       `json:"records"`
	Touched []Touched `json:"touched,omitempty"`
}

// Touched is a record that changed. It has a Name if the change made, renamed or deleted it.
type Touched struct {
	Key
	Name string `json:"name,omitempty"`
}

// Summary describes the change for the history.
func (c *Change) Summary() Summary {
	summary := Summary{
		Label: c.Label, Action: c.Action,
		Authors: []Author{c.Writer()},
		Steps:   1, Records: len(c.Diffs),
	}
	for _, diff := range c.Diffs[:min(len(c.Diffs), maxTouched)] {
		touched := Touched{Key: diff.Key}
		for _, side := range []Fields{diff.Before, diff.After} {
			_ = json.Unmarshal(side["name"], &touched.Name) // Most diffs have no name.
		}
		summary.Touched = append(summary.Touched, touched)
	}
	return summary
}

// SummaryOfMerged describes a change that was merged from others, given their summaries with the oldest first.
func SummaryOfMerged(merged *Change, parts []Summary) Summary {
	summary := merged.Summary()
	summary.Steps, summary.Authors = 0, nil
	for _, part := range slices.Backward(parts) {
		summary.Steps += part.Steps
		for _, author := range part.Authors {
			isSame := func(other Author) bool { return other.ID == author.ID }
			if len(summary.Authors) < maxAuthors && !slices.ContainsFunc(summary.Authors, isSame) {
				summary.Authors = append(summary.Authors, author)
			}
		}
	}
	return summary
}

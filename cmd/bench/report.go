package main

import (
	"fmt"
	"io"
	"text/tabwriter"
)

// report prints each part as soon as it is measured, and counts the goals.
type report struct {
	out        io.Writer
	goals, met int
}

func (r *report) begin(p part) {
	fmt.Fprintf(r.out, "%s (%s)\n", p.title, p.name)
}

func (r *report) add(p part, rows []row) {
	table := tabwriter.NewWriter(r.out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "\t\t%s\t%s\tRatio\tGoal\t\n", p.ours, p.peer)
	for _, row := range rows {
		fmt.Fprintf(table, "\t%s\t%s\t%s\t%s\t%s\t%s\n", row.work, row.ours, row.peer, row.ratio, row.goal, r.judge(row))
	}
	fmt.Fprintln(table)
	_ = table.Flush() // There is nowhere else to say so.
}

func (r *report) judge(row row) (verdict string) {
	if row.goal == "" {
		return ""
	}
	r.goals++
	if !row.met {
		return "MISSED"
	}
	r.met++
	return "met"
}

func (r *report) finish() (allMet bool) {
	fmt.Fprintf(r.out, "%d of %d goals met\n", r.met, r.goals)
	return r.met == r.goals
}

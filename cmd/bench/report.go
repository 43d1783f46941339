package main

import (
	"fmt"
	"io"
	"text/tabwriter"
)

func report(out io.Writer, inGo, inTypeScript, peer figures) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(name string, cell func(figures) string) {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, cell(inGo), cell(inTypeScript), cell(peer))
	}

	fmt.Fprintln(table, "\tGo\tTypeScript\tcurve-interpolator")
	row("Position at a distance", func(f figures) string { return timeAgainst(f.Lookup, peer.Lookup) })
	row("  its worst error", func(f figures) string { return fmt.Sprintf("%.2g cm", f.Error) })
	row("Bake 200 points", func(f figures) string { return timeAgainst(f.Bake, peer.Bake) })
	row("Nearest spot", func(f figures) string { return timeAgainst(f.Nearest, peer.Nearest) })
	row("Check 200 points", describeCheck)
	row("Bake 10,000 points", func(f figures) string { return duration(f.LongBake) })
	row("  again, one point moved", func(f figures) string { return timeAgainst(f.Rebake, f.LongBake) })
	row("  through the movePoint command", func(f figures) string { return timeAgainst(f.Command, f.LongBake) })
	row("Drag: 2,000 points, 200 stations", func(f figures) string { return duration(f.Drag) })
	if err := table.Flush(); err != nil {
		return err
	}

	_, err := fmt.Fprintln(out, "\nIn brackets: times faster than the peer or, with one point moved, than a full bake.")
	return err
}

// describeCheck holds a check against its goal: 20 full bakes or 50 ms, whichever is more.
func describeCheck(f figures) string {
	if f.Check == 0 {
		return duration(0)
	}
	goal, verdict := max(20*f.Bake, 0.05), "under"
	if f.Check >= goal {
		verdict = "NOT under"
	}
	return fmt.Sprintf("%s, %s %s", duration(f.Check), verdict, duration(goal))
}

func timeAgainst(seconds, baseline float64) string {
	if seconds == 0 || seconds == baseline {
		return duration(seconds)
	}
	return fmt.Sprintf("%s (%.1f×)", duration(seconds), baseline/seconds)
}

func duration(seconds float64) string {
	const roundsToThousand = 999.5
	switch {
	case seconds == 0:
		return "–"
	case seconds*1e9 < roundsToThousand:
		return fmt.Sprintf("%.3g ns", seconds*1e9)
	case seconds*1e6 < roundsToThousand:
		return fmt.Sprintf("%.3g µs", seconds*1e6)
	case seconds*1e3 < roundsToThousand:
		return fmt.Sprintf("%.3g ms", seconds*1e3)
	default:
		return fmt.Sprintf("%.3g s", seconds)
	}
}

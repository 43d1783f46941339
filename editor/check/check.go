// Package check finds what is wrong with a layout's rides, without riding them.
//
// docs/checks.md says what each rule measures. Package fix finds edits that clear what is found.
package check

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/monorail/monorail/editor/internal/solid"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/traffic"
)

// checks has a row for each pass over a track, with the rules that it can find broken.
var checks = []struct {
	rules []Rule
	run   func(*checker, *ride.Track)
}{
	{[]Rule{CannotRun}, checkRuns},
	{[]Rule{Kink, Radius, Grade}, checkRail},
	{[]Rule{WagonClash}, checkCouplings},
	{[]Rule{Clearance}, checkClearance},
	{[]Rule{TrainClash}, checkTrainClashes},
	{[]Rule{LateralG, LongitudinalG, Jerk}, checkComfort},
	{[]Rule{StationFar, StationAmbiguous}, checkPlacedStations},
	{[]Rule{StationClamped, StationSkipped}, checkStops},
}

// Report is all that a check of a layout found.
type Report struct {
	// Findings has the errors first. It leaves out those that are Muted.
	Findings []Finding     `json:"findings"`
	Muted    []Finding     `json:"muted"`
	Trains   []TrainReport `json:"trains"`
	Notes    []Note        `json:"notes"`
	// LeavesOutTrains says that some were not checked at all. A note says so too.
	LeavesOutTrains bool `json:"-"`
}

// TrainReport is what the checks worked out about a train that runs.
type TrainReport struct {
	ID string `json:"id"`
	// From and To are the stretch of rail that it covers.
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Sway is how many degrees its bodies were rolled to each side.
	Sway float64 `json:"sway"`
	Gap  *Gap    `json:"gap,omitempty"`
}

// Note says what was left unchecked or unlisted.
type Note struct {
	// About is "backdrops", "sampling" or "count".
	About   string `json:"about"`
	Message string `json:"message"`
}

// HasError says whether a finding that is not muted is an error.
func (r *Report) HasError() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.IsError() })
}

// Layout applies every rule to a layout and its baked line. It fails only if the context ends.
func Layout(ctx context.Context, source *layout.Layout, line *ride.Line) (*Report, error) {
	c := newChecker(ctx, source, line)
	findings, err := c.run(line.Tracks, "")
	if err != nil {
		return nil, err
	}

	report := &Report{Trains: c.trainReports(), Notes: []Note{}, LeavesOutTrains: c.trainsLeftOut > 0}
	report.Findings, report.Muted = splitMuted(findings, source.Mutes, line)
	report.shorten()
	if c.coarsest > coarseStep {
		report.note("sampling", "The layout is so large that rides were checked only every %s.", metres(c.coarsest))
	}
	if c.trainsLeftOut > 0 {
		const cause = "The trains' runs have more than the 1,000,000 phases that can be checked, so %d of the %d were left out."
		report.note("sampling", cause, c.trainsLeftOut, len(line.Trains))
	}
	if c.skipsWagons {
		report.note("sampling", "The trains' runs have so many phases that forces were checked in only some of their wagons.")
	}
	if c.isOverBudget() {
		report.note("sampling", "So much is within reach of a wagon or a station that not all of it was checked.")
	}
	if slices.ContainsFunc(source.Backdrops, func(b layout.Backdrop) bool { return b.Content == "model" }) {
		report.note("backdrops", "Clearance was not checked against the backdrop: only the editor does that.")
	}
	return report, nil
}

// Track returns one track's findings, muted or not, of one rule or else of all.
func Track(ctx context.Context, source *layout.Layout, line *ride.Line, track string, rule Rule) ([]Finding, error) {
	findings, err := newChecker(ctx, source, line).run([]*ride.Track{line.Track(track)}, rule)
	return slices.DeleteFunc(findings, func(f Finding) bool { return rule != "" && f.Rule != rule }), err
}

func (r *Report) note(about, format string, args ...any) {
	r.Notes = append(r.Notes, Note{About: about, Message: fmt.Sprintf(format, args...)})
}

// checker holds the state of one run of the checks.
type checker struct {
	ctx    context.Context
	source *layout.Layout
	line   *ride.Line

	runsByTrack map[*ride.Track][]*traffic.Run
	// The trains whose runs do not fit the budget are left out.
	budget        *traffic.Budget
	trainsLeftOut int
	skipsWagons   bool

	beams  func() *solid.Index[*beam]
	blocks func() *solid.Index[*block]

	findings                    []Finding
	violations                  map[findingKey][]violation
	gaps                        map[*ride.Train]*Gap
	coarsest                    float64
	extraObstacles, overlapWork int
}

func newChecker(ctx context.Context, source *layout.Layout, line *ride.Line) *checker {
	return &checker{
		ctx: ctx, source: source, line: line, budget: traffic.NewBudget(traffic.MaxPhases),
		runsByTrack: map[*ride.Track][]*traffic.Run{},
		beams:       sync.OnceValue(func() *solid.Index[*beam] { return indexBeams(line) }),
		blocks:      sync.OnceValue(func() *solid.Index[*block] { return indexBlocks(source) }),
		violations:  map[findingKey][]violation{},
		gaps:        map[*ride.Train]*Gap{},
	}
}

func (c *checker) run(tracks []*ride.Track, rule Rule) ([]Finding, error) {
	for _, track := range tracks {
		// Every rule is about trains, so a grind rail with none has nothing to check.
		if track.Grinds() && len(c.runs(track)) == 0 {
			continue
		}
		for _, check := range checks {
			if !c.stopped() && (rule == "" || slices.Contains(check.rules, rule)) {
				check.run(c, track)
			}
		}
		c.reportViolations(track)
	}
	sortFindings(c.findings)
	return c.findings, c.ctx.Err()
}

// stopped says that the check was cancelled, so a long loop may end early.
func (c *checker) stopped() bool {
	return c.ctx.Err() != nil
}

func (c *checker) trainReports() []TrainReport {
	reports := []TrainReport{}
	for _, track := range c.line.Tracks {
		for _, run := range c.moving(track) {
			from, to := covered(run)
			train := run.Train
			reports = append(reports, TrainReport{
				ID: train.Record.ID, From: rounded(from), To: rounded(to), Sway: rounded(swayOf(train)), Gap: c.gaps[train],
			})
		}
	}
	return reports
}

package check

import (
	"testing"

	tl "github.com/monorail/monorail/editor/internal/testlayout"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
)

func mute(source *layout.Layout, finding Finding) {
	source.Mutes = append(source.Mutes, layout.Mute{
		ID: "m", Rule: string(finding.Rule), Subject: finding.Subject, Position: &finding.Position, Reason: "Meant",
	})
}

// twoCorners has them 8 m apart, which is nearer than a mute reaches.
func twoCorners(t *testing.T) *layout.Layout {
	points := []tl.Fields{tl.At(0, 0, 0, tl.Linear), tl.At(100, 0, 0, tl.Linear), tl.At(108, 1, 0, tl.Linear), tl.At(200, 1, 0)}
	return tl.File{Points: points, Trains: []tl.Fields{}}.Decode(t)
}

func TestAMuteSilencesOneFindingAndKeepsItInTheReport(t *testing.T) {
	source := twoCorners(t)
	kinks := check(t, source).Findings
	mute(source, kinks[1])

	report := check(t, source)
	expect(t, messages(kinks[:1]), messages(report.Findings))
	expect(t, messages(kinks[1:]), messages(report.Muted))
	expect(t, "m", report.Muted[0].Mute)

	mute(source, kinks[0])
	expect(t, false, check(t, source).HasError())
}

func TestAMuteOutlastsEditsElsewhereAndLapsesWhenItsFindingMovesAway(t *testing.T) {
	source := twoCorners(t)
	mute(source, check(t, source).Findings[1])
	points := source.Tracks[0].Points

	points[0].Position.X -= 50_000
	expect(t, 1, len(check(t, source).Muted))

	for i := range points {
		points[i].Position = points[i].Position.Add(spline.Vec3{Y: 1500})
	}
	expect(t, 0, len(check(t, source).Muted))
}

func TestAMuteHoldsWhileItIsAnywhereOnTheStretch(t *testing.T) {
	source := tl.File{Points: []tl.Fields{tl.At(0, 0, 0), tl.At(300, 0, 90)}, Trains: []tl.Fields{}}.Decode(t)
	finding := theOnly(t, source, Grade)
	finding.Position = spline.Vec3{X: 15000, Z: 5500}
	mute(source, finding)
	expect(t, 1, len(check(t, source).Muted))
}

func TestAStationsMuteGoesWhereItGoes(t *testing.T) {
	source := tl.File{Points: tl.Straight(300), Stations: tl.Ends(2, tl.At(100, 50, 0))}.Decode(t)
	mute(source, theOnly(t, source, StationFar))
	source.Stations[2].Position.X += 10_000
	expect(t, nil, messages(check(t, source).Findings))
}

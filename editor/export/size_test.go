package export_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/internal/schema"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
)

// The longest numbers that JSON is written with, and the longest text that MaxFileSize promises room for.
const (
	longNegative = -0.0000012345678901234567
	longFraction = 0.0000012345678901234567
	longAboveOne = 1.2345678901234567
	textBytes    = 40
)

// A file grows in step with its records, so a share of each list stands for the whole.
func TestTheFullestLayoutExportsToAFileThatCanBeImported(t *testing.T) {
	const share = 500
	file := writeJSON(t, fullLayout(share))
	decode(t, file)
	if size := len(file) * share; size > layout.MaxFileSize {
		t.Errorf("it exports to %d MiB, and a file may have %d", size>>20, layout.MaxFileSize>>20)
	}
}

func longID(number int) string {
	return fmt.Sprintf("%0*d", textBytes, number)
}

// fullLayout has one in share of the records that a layout may hold, each as long as it can be.
func fullLayout(share int) *layout.Layout {
	name, first := strings.Repeat("n", textBytes), longID(0)
	small := spline.Vec3{X: longNegative, Y: longNegative, Z: longNegative}
	wagon := layout.Wagon{
		Length: longAboveOne, Gap: longFraction, Width: longAboveOne, Height: longAboveOne, Mesh: name,
	}
	wagons := slices.Repeat([]layout.Wagon{wagon}, schema.Wagon.Limit)

	curve := make([][2]float64, schema.MaxCurveKeys)
	for i := range curve {
		curve[i] = [2]float64{longFraction * float64(i), longFraction}
	}
	curve[len(curve)-1] = [2]float64{1, 1}

	const n = longAboveOne
	hash := strings.Repeat("a", 64)
	feel := layout.Feel{
		SwaySize: n, SwayFrequency: n, LaunchPulse: n, BrakePulse: n, Stiffness: 10 * n, Damping: n, Seed: 1 << 31,
		SlowNoiseSize: n, SlowNoiseFrequency: n, FastNoiseSize: n, FastNoiseFrequency: n,
		ShakeSpacing: 100 * n, ShakeLength: 100 * n, ShakeStrength: n, ShakeFrequency: n,
	}

	// Far out, a position is a little shorter, but its baked distance and tangents are far longer.
	points := listOf(schema.Point.Limit/schema.Track.Limit, func(i int) layout.Point {
		far := spline.Vec3{X: -1e8, Y: -1e8, Z: -1e8}.Scale(longAboveOne * float64(1+i%2*6))
		return layout.Point{
			ID: longID(i), Position: far, Type: layout.PointLinear, Arrive: &small, Leave: &small,
			Handles: layout.HandlesMirrored, Roll: longNegative,
		}
	})

	return &layout.Layout{
		Name: name,
		Configs: listOf(schema.Config.Limit/share, func(i int) layout.Config {
			return layout.Config{
				ID: longID(i), Name: name, MaxSpeed: n, AccelDistance: n, StartSlowingDistance: n, MinApproachSpeed: n,
				AccelExponent: n, DecelExponent: n, AccelCurve: curve, DecelCurve: curve,
				HangOffset: n, DisplayCatchUpSpeed: n, DisplaySnapDistance: n, Wagons: wagons,
				Feel: feel, Sound: layout.Sound{Volume: longFraction, Departure: hash, Engine: hash, Brake: hash},
				Limits: layout.Limits{LongitudinalG: n, LateralG: n, Jerk: n, SpeedStep: n, Grade: n, Radius: n},
			}
		}),
		Tracks: listOf(schema.Track.Limit/share, func(i int) layout.Track {
			return layout.Track{
				ID: longID(i), Name: name, Smoothing: spline.SmoothingCentripetal,
				Grind: layout.GrindConstant, GrindRadius: n, Points: points,
			}
		}),
		Stations: listOf(schema.Station.Limit/share, func(i int) layout.Station {
			return layout.Station{
				ID: longID(i), Name: name, Track: first, Position: &small, Offset: longNegative,
				Stop: layout.StopTimed, Wait: longFraction, Align: layout.AlignCenter, LegSpeed: longAboveOne,
				PlatformLength: 100 * longAboveOne, PlatformOffset: longNegative, PlatformSide: "right",
			}
		}),
		Zones: listOf(schema.Zone.Limit/share, func(i int) layout.Zone {
			return layout.Zone{
				ID: longID(i), Name: name, Track: first, Point: first,
				Offset: longNegative, Length: longFraction, Speed: longAboveOne,
			}
		}),
		Markers: listOf(schema.Marker.Limit/share, func(i int) layout.Marker {
			return layout.Marker{ID: longID(i), Name: name, Track: first, Point: first, Offset: longNegative}
		}),
		Mutes: listOf(schema.Mute.Limit/share, func(i int) layout.Mute {
			return layout.Mute{ID: longID(i), Rule: "station-ambiguous", Subject: name, Position: &small, Reason: name}
		}),
		Trains: listOf(schema.Train.Limit/share, func(i int) layout.Train {
			return layout.Train{
				ID: longID(i), Name: name, Track: first, Config: first, StartStation: first,
				AtEnd: layout.AtEndReverse, Color: "#d9483b", Wagons: wagons,
			}
		}),
		Blocks: listOf(schema.Block.Limit/share, func(i int) layout.Block {
			size := spline.Vec3{X: longAboveOne, Y: longAboveOne, Z: longAboveOne}
			return layout.Block{
				ID: longID(i), Name: name, Shape: "cylinder", Position: small, Size: size, Yaw: longNegative,
			}
		}),
		Crates: listOf(schema.Crate.Limit/share, func(i int) layout.Crate {
			return layout.Crate{ID: longID(i), Name: name, Position: small, Size: 10 * n, Yaw: longNegative}
		}),
		Notes: listOf(schema.Note.Limit/share, func(i int) layout.Note {
			return layout.Note{ID: longID(i), Name: name, Position: small, By: name}
		}),
		Backdrops: listOf(max(1, schema.Backdrop.Limit/share), func(i int) layout.Backdrop {
			return layout.Backdrop{
				ID: longID(i), Name: name, Asset: hash, Content: "model",
				Position: small, Rotation: small, Scale: n, Opacity: longFraction,
			}
		}),
	}
}

func listOf[T any](count int, record func(i int) T) []T {
	list := make([]T, count)
	for i := range list {
		list[i] = record(i)
	}
	return list
}

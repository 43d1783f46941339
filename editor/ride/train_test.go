package ride_test

import (
	"math"
	"slices"
	"testing"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

func TestWagonsRunFromHighToLowInBothDirections(t *testing.T) {
	train := trainOf(shuttle(func(l *layout.Layout) {
		l.Trains[0].Wagons = []layout.Wagon{{Length: 1000, Gap: 999}, {Length: 400, Gap: 100}}
	}))
	expectEqual(t, "length", train.Length, 1500)

	forward := train.AppendPoses(nil, 5000, ride.Forward)
	expectAt(t, "first wagon", forward[0].Position, spline.Vec3{X: 4500, Z: -450})
	expectAt(t, "second wagon", forward[1].Position, spline.Vec3{X: 3700, Z: -450})
	if backward := train.AppendPoses(nil, 3500, ride.Backward); !slices.Equal(backward, forward) {
		t.Errorf("reversing moved the wagons from %v to %v", forward, backward)
	}
}

func TestWagonLiesAlongTheChordAcrossTheSeam(t *testing.T) {
	pose := trainOf(shuttle(squareLoop)).AppendPoses(nil, 500, ride.Forward)[0]
	expectAt(t, "position", pose.Position, spline.Vec3{X: 250, Y: 250, Z: -450})
	expectAt(t, "forward", pose.Forward, vec(math.Sqrt2/2, -math.Sqrt2/2))
	expectNear(t, "yaw", pose.Yaw, -45, 1e-6)
}

func TestWagonWithNoLevelChordKeepsTheRailsHeading(t *testing.T) {
	shaft := trainOf(shuttle(rail(vec(0, -5000), vec(0, 0), spline.Vec3{Z: 5000})))
	pose := shaft.AppendPoses(nil, 8000, ride.Forward)[0]
	expectAt(t, "forward in a shaft", pose.Forward, spline.Vec3{Z: 1})
	expectNear(t, "yaw in a shaft", pose.Yaw, 90, 1e-6)

	spot := trainOf(shuttle(rail(vec(7, 7))))
	expectAt(t, "forward on one point", spot.AppendPoses(nil, 0, ride.Forward)[0].Forward, vec(1, 0))
}

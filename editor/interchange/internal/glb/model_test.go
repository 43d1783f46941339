package glb_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

func TestTheBeamsTopFollowsTheCurveWithItsRoll(t *testing.T) {
	for _, shift := range []float64{0, 9e8} {
		source := lopsided(t)
		points := source.Tracks[0].Points
		for i := range points {
			points[i].Position.X += shift
		}
		curve := ride.Bake(source).Track("hill").Curve
		read := modelOf(t, source)

		// The top face comes first, with a vertex on its left and one on its right for each ring.
		var middles []spline.Vec3
		for pair := range slices.Chunk(read.vertices(read.named(t, "Hill")), 2) {
			left, right := inLayout(pair[0]), inLayout(pair[1])
			middle := left.Add(right).Scale(0.5)
			place := curve.PlaceAt(curve.Nearest(middle))
			spot := curve.FrameOf(place)
			expectNear(t, "a ring", middle, spot.Position, 0.02)

			from, to := points[place.Segment].Roll, points[place.Segment+1].Roll
			sin, cos := math.Sincos((from + (to-from)*place.T*place.T*(3-2*place.T)) * math.Pi / 180)
			heading, _ := spot.Tangent.Level()
			level := spline.Vec3{X: -heading.Y, Y: heading.X}
			across := level.Scale(cos).Sub(spot.Tangent.Cross(level).Scale(sin))
			expectNear(t, "the way across the beam", right.Sub(left), across.Scale(64), 0.02)

			middles = append(middles, middle)
			if middle.Sub(points[len(points)-1].Position).Length() < 0.02 {
				break
			}
		}

		expectNear(t, "the first ring", middles[0], points[0].Position, 0.02)
		for i, middle := range middles[1:] {
			between := middle.Add(middles[i]).Scale(0.5)
			expectNear(t, "the beam between rings", between, curve.PositionAt(curve.Nearest(between)), 1.02)
		}
	}
}

func TestAStraightNeedsFewRingsAndALongOneHasPieces(t *testing.T) {
	read := modelOf(t, decode(t, `{"tracks": [
		{"name": "Short", "points": [{"position": [0, 0, 0]}, {"position": [90000, 0, 0]}]},
		{"name": "Long", "points": [{"position": [0, 0, 0]}, {"position": [0, 5e6, 0]}]}
	]}`))

	const twoRingsAndTwoEnds = 2*12 + 2*6
	if got := len(read.vertices(read.named(t, "Short"))); got != twoRingsAndTwoEnds {
		t.Errorf("the short beam has %d vertices", got)
	}

	long, reached := read.named(t, "Long"), 0.0
	for _, index := range long.Children {
		piece := read.Nodes[index]
		for _, vertex := range read.vertices(piece) {
			expectNear(t, "a vertex", vertex, vector(piece.Translation), 2000)
			reached = max(reached, long.carry(vertex).Z)
		}
	}
	if math.Abs(reached-50_000) > 0.001 {
		t.Errorf("the long beam ends at %v m", reached)
	}
}

func TestEveryMeshFacesOutwards(t *testing.T) {
	read := modelOf(t, lopsided(t))
	for i, mesh := range read.Meshes {
		volume := 0.0
		for _, primitive := range mesh.Primitives {
			positions, normals := read.vectors(primitive.Attributes["POSITION"]), read.vectors(primitive.Attributes["NORMAL"])
			for triangle := range slices.Chunk(read.numbers(primitive.Indices), 3) {
				a, b, c := positions[int(triangle[0])], positions[int(triangle[1])], positions[int(triangle[2])]
				volume += a.Dot(b.Cross(c)) / 6
				if b.Sub(a).Cross(c.Sub(a)).Dot(normals[int(triangle[0])]) <= 0 {
					t.Fatalf("mesh %d has a triangle at %v that is wound against its normal", i, a)
				}
			}
		}
		if volume <= 0 {
			t.Errorf("mesh %d encloses %v m³", i, volume)
		}
	}
}

func TestStationsAndMarkersAreOnTheRailAndPlatformsBesideIt(t *testing.T) {
	source := lopsided(t)
	track := ride.Bake(source).Track("hill")
	read := modelOf(t, source)

	marker := read.named(t, "Horn")
	expectNear(t, "the marker", inLayout(vector(marker.Translation)), source.Tracks[0].Points[3].Position, 0.01)
	station := read.named(t, "Top")
	expectNear(t, "the stop", inLayout(vector(station.Translation)), track.Station("top").RailPoint, 0.01)

	// The offset moves the stop, and leaves the platform at its point.
	platform := read.Nodes[station.Children[0]]
	floor := source.Tracks[0].Points[2].Position.Sub(spline.Vec3{Z: 450})
	expectNear(t, "the platform", inLayout(station.carry(vector(platform.Translation))), floor, 0.01)

	heading := track.Curve.HeadingAt(track.Station("top").Anchor)
	doorstep := floor.Add(spline.Vec3{X: heading.Y, Y: -heading.X}.Scale(280/2 + 15))
	isDoorstep := func(v spline.Vec3) bool { return inLayout(station.carry(v)).Sub(doorstep).Length() < 0.01 }
	if !slices.ContainsFunc(read.vertices(platform), isDoorstep) {
		t.Error("the platform's edge is not on the left, level with the wagons' floors")
	}
}

func TestAPlatformIsMovedByItsOwnOffset(t *testing.T) {
	source := lopsided(t)
	source.Stations[1].PlatformOffset = source.Stations[1].Offset
	read := modelOf(t, source)

	station := read.named(t, "Top")
	platform := read.Nodes[station.Children[0]]
	underStop := ride.Bake(source).Track("hill").Station("top").RailPoint.Sub(spline.Vec3{Z: 450})
	expectNear(t, "the platform", inLayout(station.carry(vector(platform.Translation))), underStop, 0.01)
}

func TestNodesCarryIDsAndUntouchedProperties(t *testing.T) {
	source := lopsided(t)
	read := modelOf(t, source)
	for name, want := range map[string]string{
		"Hill":        `{"kind":"track","id":"hill"}`,
		"Top":         `{"kind":"station","id":"top","properties":` + string(source.Stations[1].Properties) + "}",
		"Horn":        `{"kind":"marker","id":"horn","properties":{"loud":true}}`,
		"Red":         `{"kind":"train","id":"red","properties":{"line":1}}`,
		"Red wagon 1": `{"kind":"wagon","properties":{"seats":20}}`,
	} {
		if got := string(read.named(t, name).Extras); got != want {
			t.Errorf("%s has the extras %s, want %s", name, got, want)
		}
	}
}

func TestEqualWagonsShareAMesh(t *testing.T) {
	read := modelOf(t, lopsided(t))
	meshOf := func(name string) int { return *read.named(t, name).Mesh }
	if meshOf("Red wagon 2") != meshOf("Red wagon 3") || meshOf("Red wagon 2") == meshOf("Blue wagon 2") {
		t.Error("the red coaches should share a mesh that the blue one does not")
	}
}

func TestTheSameLayoutGivesTheSameBytes(t *testing.T) {
	if !bytes.Equal(write(t, lopsided(t)), write(t, lopsided(t))) {
		t.Error("two files differ")
	}
}

func TestAGrindRailIsATubeOfItsRadius(t *testing.T) {
	source := decode(t, `{"tracks": [{"name": "Loop", "grind": "gravity", "grindRadius": 30, "closed": true, "points": [
		{"position": [0, 0, 0]}, {"position": [900, 0, 900], "roll": 50}, {"position": [0, 200, 1800]}, {"position": [-900, 0, 900]}
	]}]}`)
	curve, read := ride.Bake(source).Tracks[0].Curve, modelOf(t, source)
	vertices := read.vertices(read.named(t, "Loop"))
	if len(vertices) == 0 {
		t.Fatal("it has no mesh")
	}
	for _, vertex := range vertices {
		spot := inLayout(vertex)
		if gap := curve.PositionAt(curve.Nearest(spot)).Sub(spot).Length(); math.Abs(gap-30) > 0.1 {
			t.Fatalf("a vertex is %v cm from the rail's middle", gap)
		}
	}
}

package check

import (
	"math"

	"github.com/monorail/monorail/editor/internal/solid"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// zeroChord is the length, in cm, under which a wagon's chord has no direction.
const zeroChord = 1e-6

// car is a wagon, and where it is in its train.
type car struct {
	layout.Wagon
	// middle is how far its middle is from the train's low end.
	middle float64
}

func carsOf(train *ride.Train) []car {
	cars := make([]car, len(train.Record.Wagons))
	high := train.Length
	for i, wagon := range layout.WithoutKeys(train.Record.Wagons) {
		if i > 0 {
			high -= wagon.Gap
		}
		cars[i] = car{Wagon: wagon, middle: high - wagon.Length/2}
		high -= wagon.Length
	}
	return cars
}

// stance is a wagon's axes with no roll, and the pivot that it hangs from: the middle of its chord.
type stance struct {
	pivot, forward, right, up spline.Vec3
}

// stanceAt lays a wagon on the rail with its middle at a distance.
func stanceAt(curve *spline.Curve, middle, length float64) stance {
	return stanceBetween(curve, middle, curve.PositionAt(middle-length/2), curve.PositionAt(middle+length/2))
}

// stanceBetween is the pose of the ride rules, as vectors.
func stanceBetween(curve *spline.Curve, middle float64, low, high spline.Vec3) stance {
	chord := high.Sub(low)
	heading, isLevel := chord.Level()
	if !isLevel {
		heading = curve.HeadingAt(middle)
	}

	s := stance{pivot: low.Add(chord.Scale(0.5)), forward: heading, right: spline.Vec3{X: -heading.Y, Y: heading.X}}
	if length := chord.Length(); length > zeroChord {
		s.forward = chord.Scale(1 / length)
	}
	s.up = s.forward.Cross(s.right)
	return s
}

// lean is a roll, as its sine and cosine.
type lean struct {
	sin, cos float64
}

var upright = lean{cos: 1}

// swayOf returns how many degrees a train's bodies are leant to each side.
func swayOf(train *ride.Train) float64 {
	return min(train.RollReach(), 180)
}

// leansOf returns rolls across the whole sway. They are near enough to leave no real gap between the bodies.
func leansOf(train *ride.Train) []lean {
	const mostApart = 10 // degrees
	sway := swayOf(train)
	steps := math.Ceil(sway / mostApart)

	leans := []lean{upright}
	for step := 1.0; step <= steps; step++ {
		sin, cos := math.Sincos(sway * step / steps * math.Pi / 180)
		leans = append(leans, lean{sin, cos}, lean{-sin, cos})
	}
	return leans
}

// hull is the box of a wagon's body.
type hull struct {
	center spline.Vec3
	arms   [3]spline.Vec3
}

func (h *hull) solid() solid.Solid {
	return solid.Solid{Center: h.center, Arms: h.arms[:]}
}

// hull returns a wagon's box, swung about its pivot.
func (s *stance) hull(wagon *layout.Wagon, hangOffset float64, by lean) hull {
	right := s.right.Scale(by.cos).Sub(s.up.Scale(by.sin))
	up := s.up.Scale(by.cos).Add(s.right.Scale(by.sin))

	// The hanger is vertical, so on a slope only its part across the wagon swings.
	hanger := s.forward.Scale(s.forward.Z).Add(up.Scale(s.up.Z)).Scale(hangOffset)
	rise := wagon.Height / 2
	center := s.pivot.Sub(hanger).Add(up.Scale(rise))
	if hangOffset == 0 {
		// A ground train rocks on its wheels. Its floor does not dip into what it stands on.
		center = center.Add(s.up.Scale(math.Abs(by.sin) * wagon.Width / 2))
	}
	return hull{center, [3]spline.Vec3{s.forward.Scale(wagon.Length / 2), right.Scale(wagon.Width / 2), up.Scale(rise)}}
}

// reachOf bounds how far any part of a body gets from the rail at its middle.
func reachOf(wagon *layout.Wagon, hangOffset float64) float64 {
	// The pivot is at most half the wagon's length from there, and only in a hairpin anywhere near that.
	return wagon.Length + wagon.Width + wagon.Height + hangOffset
}

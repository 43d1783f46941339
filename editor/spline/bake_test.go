package spline

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRebakeEqualsBake(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape := drawShape(t, 0, 5000)
		curve := Bake(shape)
		for range 8 {
			shape = drawEdit(t, shape)
			curve = curve.Rebake(shape)
			if !reflect.DeepEqual(curve, Bake(shape)) {
				t.Fatalf("Rebake and Bake differ on %+v", shape)
			}
		}
	})
}

func TestRebakeAroundEqualsBake(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// A short shape is baked whole, so most here are made longer.
		shape := drawShape(t, 1, 5000)
		for range rapid.IntRange(0, 20).Draw(t, "more knots") {
			shape.Knots = append(shape.Knots, drawKnot(t, 5000))
		}

		curve := Bake(shape)
		for range 4 {
			altered := rapid.SliceOfN(rapid.IntRange(0, len(shape.Knots)-1), 0, 3).Draw(t, "altered")
			for _, i := range altered {
				shape.Knots[i] = drawKnot(t, 5000)
			}
			curve = curve.RebakeAround(altered, func(i int) Knot { return shape.Knots[i] })
			if !reflect.DeepEqual(curve, Bake(shape)) {
				t.Fatalf("RebakeAround and Bake differ on %+v", shape)
			}
		}
	})
}

func TestALongCurveFindsEachOfItsKnots(t *testing.T) {
	shape := winding(3*maxBuckets, SmoothingUniform)
	curve := Bake(shape)
	for i, knot := range shape.Knots {
		expectAt(t, "knot", curve.PositionAt(curve.KnotDistance(i)), knot.Position, accuracy)
	}
}

func drawEdit(t *rapid.T, shape Shape) Shape {
	shape.Knots = slices.Clone(shape.Knots)
	i := rapid.IntRange(0, len(shape.Knots)).Draw(t, "knot")
	edit := rapid.SampledFrom([]string{"replace", "insert", "remove", "close", "smooth", "reverse"}).Draw(t, "edit")

	switch {
	case edit == "insert" || i == len(shape.Knots):
		shape.Knots = slices.Insert(shape.Knots, i, drawKnot(t, 5000))
	case edit == "replace":
		shape.Knots[i] = drawKnot(t, 5000)
	case edit == "remove":
		shape.Knots = slices.Delete(shape.Knots, i, i+1)
	case edit == "close":
		shape.Closed = !shape.Closed
	case edit == "smooth":
		shape.Smoothing = rapid.SampledFrom(smoothings).Draw(t, "smoothing")
	default:
		slices.Reverse(shape.Knots)
	}
	return shape
}

func TestRebakeBakesOnlyWhatAnEditTouched(t *testing.T) {
	move := func(knots []Knot) []Knot {
		knots[500].Position.Z += 100
		return knots
	}
	insert := func(knots []Knot) []Knot {
		return slices.Insert(knots, 500, Knot{Position: knots[500].Position.Add(Vec3{X: -900})})
	}
	remove := func(knots []Knot) []Knot { return slices.Delete(knots, 500, 501) }

	for name, c := range map[string]struct {
		smoothing Smoothing
		edit      func([]Knot) []Knot
		most      int
	}{
		"move":          {SmoothingCentripetal, move, 4},
		"insert":        {SmoothingUniform, insert, 4},
		"remove":        {SmoothingUniform, remove, 3},
		"move, natural": {SmoothingNatural, move, 60},
	} {
		t.Run(name, func(t *testing.T) {
			before := Bake(winding(1000, c.smoothing))
			shape := winding(1000, c.smoothing)
			shape.Knots = c.edit(shape.Knots)

			isOld := func(s *segment) bool { return slices.Contains(before.segments, s) }
			baked := slices.DeleteFunc(slices.Clone(before.Rebake(shape).segments), isOld)
			if len(baked) == 0 || len(baked) > c.most {
				t.Errorf("baked %d segments, want 1 to %d", len(baked), c.most)
			}
		})
	}
}

func TestRebakeOfTheSameShapeIsTheSameCurve(t *testing.T) {
	for _, smoothing := range smoothings {
		curve := Bake(winding(10, smoothing))
		if curve.Rebake(winding(10, smoothing)) != curve {
			t.Errorf("with %s smoothing it is a new curve", smoothing)
		}
	}
}

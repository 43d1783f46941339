package editor_test

import (
	"slices"
	"testing"

	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
)

func TestInsertPointSplitsTheSegmentAtADistance(t *testing.T) {
	linear := edit(set("point t p1", `"type": "linear"`))
	straightLoop := edit(
		set("track t", `"closed": true`),
		set("point t p0", `"type": "linear"`), set("point t p1", `"type": "linear"`),
		set("point t p2", `"type": "linear"`), set("point t p3", `"type": "linear"`),
	)
	cases := map[string]struct {
		before   []string
		distance int
		index    int
		x        float64
		kind     layout.PointType
	}{
		"on the first segment":        {nil, 2500, 1, 2500, layout.PointCurve},
		"on the last segment":         {nil, 29000, 3, 29000, layout.PointCurve},
		"on a straight":               {[]string{linear}, 15000, 2, 15000, layout.PointLinear},
		"on a loop's closing stretch": {[]string{straightLoop}, 45000, 4, 15000, layout.PointLinear},
		"a lap on":                    {[]string{straightLoop}, 62500, 1, 2500, layout.PointLinear},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			d.run(c.before...)
			id := d.run(insertPoint(c.distance)).Change.Diffs[0].ID
			expect(t, slices.Insert([]string{"p0", "p1", "p2", "p3"}, c.index, id), d.pointIDs())
			expect(t, spline.Vec3{X: c.x}, d.points()[c.index].Position)
			expect(t, c.kind, d.points()[c.index].Type)
		})
	}
}

func TestMovePointChangesOnlyItsPosition(t *testing.T) {
	diffs := newTestEditor(t).run(movePoint("p1", 12000)).Change.Diffs
	want := `[{"kind":"point","track":"t","id":"p1",` +
		`"before":{"position":[10000,0,0]},"after":{"position":[12000,0,0]}}]`
	expect(t, want, asJSON(t, diffs))
}

package editor_test

import (
	"fmt"
	"slices"
	"testing"
)

func pointWithOrder(id string, order float64) string {
	return create("point t "+id, fmt.Sprintf(`"order": %v, "position": [0, 0, 0]`, order))
}

func (d *testEditor) orders() []float64 {
	var orders []float64
	for _, point := range d.points() {
		orders = append(orders, point.Order)
	}
	return orders
}

func TestOrderKeysPlaceRecordsAndAreKeptApart(t *testing.T) {
	cases := map[string]struct {
		ops    []string
		ids    []string
		orders []float64
	}{
		"a key between two others stays as it is": {
			[]string{pointWithOrder("a", 2.5)}, []string{"p0", "p1", "a", "p2", "p3"}, []float64{1, 2, 2.5, 3, 4},
		},
		"setting a key moves the record": {
			[]string{set("point t p3", `"order": -1`)}, []string{"p3", "p0", "p1", "p2"}, []float64{-1, 1, 2, 3},
		},
		"equal keys go by id, and only the later one moves": {
			[]string{pointWithOrder("b", 2.5), pointWithOrder("a", 2.5)},
			[]string{"p0", "p1", "a", "b", "p2", "p3"}, []float64{1, 2, 2.5, 2.75, 3, 4},
		},
		"appending past the range numbers all afresh": {
			[]string{pointWithOrder("a", 1e8), create("point t b", `"position": [0, 0, 0]`)},
			[]string{"p0", "p1", "p2", "p3", "a", "b"}, []float64{1, 2, 3, 4, 5, 6},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			d.run(edit(c.ops...))
			expect(t, c.ids, d.pointIDs())
			expect(t, c.orders, d.orders())
		})
	}
}

// Halving one gap would run out of bits after 52 insertions.
func TestInsertingAtOneSpotNeverRunsOutOfKeys(t *testing.T) {
	const insertions = 80
	for name, gapAfter := range map[string]func(inserted int) int{
		"each before the last": func(int) int { return 1 },
		"each after the last":  func(inserted int) int { return 1 + inserted },
	} {
		t.Run(name, func(t *testing.T) {
			d := newTestEditor(t)
			want := d.pointIDs()
			for i := range insertions {
				id, index, orders := fmt.Sprint("new", i), gapAfter(i), d.orders()
				d.run(edit(pointWithOrder(id, (orders[index]+orders[index+1])/2)))
				want = slices.Insert(want, index+1, id)
			}
			expect(t, want, d.pointIDs())

			for range insertions {
				expect(t, "Undid Edit", d.run(undo).Message)
			}
			expect(t, []float64{1, 2, 3, 4}, d.orders())
		})
	}
}

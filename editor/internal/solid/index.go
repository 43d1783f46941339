package solid

import (
	"cmp"
	"slices"

	"github.com/monorail/monorail/editor/spline"
)

// Box is an axis-aligned bounding box.
type Box struct {
	Low, High spline.Vec3
}

// Around returns the box round a sphere.
func Around(center spline.Vec3, radius float64) Box {
	return Box{Low: center, High: center}.Grown(radius)
}

// Intersects says whether two boxes share a point.
func (b Box) Intersects(other Box) bool {
	return b.Low.X <= other.High.X && other.Low.X <= b.High.X &&
		b.Low.Y <= other.High.Y && other.Low.Y <= b.High.Y &&
		b.Low.Z <= other.High.Z && other.Low.Z <= b.High.Z
}

// Contains says whether another box lies within this one.
func (b Box) Contains(other Box) bool {
	return b.Union(other) == b
}

// Grown returns the box with a margin all round.
func (b Box) Grown(margin float64) Box {
	half := spline.Vec3{X: margin, Y: margin, Z: margin}
	return Box{Low: b.Low.Sub(half), High: b.High.Add(half)}
}

// Union returns the box round both.
func (b Box) Union(other Box) Box {
	return Box{
		Low:  spline.Vec3{X: min(b.Low.X, other.Low.X), Y: min(b.Low.Y, other.Low.Y), Z: min(b.Low.Z, other.Low.Z)},
		High: spline.Vec3{X: max(b.High.X, other.High.X), Y: max(b.High.Y, other.High.Y), Z: max(b.High.Z, other.High.Z)},
	}
}

// Bounded is anything with a box round it.
type Bounded interface {
	Bounds() Box
}

// leafItems is the most items that a leaf of an index holds.
const leafItems = 8

// Index is a tree of bounding boxes.
type Index[T Bounded] struct {
	bounds      Box
	items       []T
	left, right *Index[T] // nil in a leaf
}

// NewIndex halves the items across their longest extent, again and again. It keeps the slice, and reorders it.
func NewIndex[T Bounded](items []T) *Index[T] {
	index := &Index[T]{items: items}
	if len(items) == 0 {
		return index
	}
	index.bounds = items[0].Bounds()
	for _, item := range items[1:] {
		index.bounds = index.bounds.Union(item.Bounds())
	}
	if len(items) <= leafItems {
		return index
	}

	axis := longestAxis(index.bounds)
	slices.SortFunc(items, func(a, b T) int { return cmp.Compare(a.Bounds().Low.Dot(axis), b.Bounds().Low.Dot(axis)) })
	middle := len(items) / 2
	index.left, index.right = NewIndex(items[:middle]), NewIndex(items[middle:])
	return index
}

func longestAxis(box Box) spline.Vec3 {
	switch size := box.High.Sub(box.Low); max(size.X, size.Y, size.Z) {
	case size.X:
		return spline.Vec3{X: 1}
	case size.Y:
		return spline.Vec3{Y: 1}
	default:
		return spline.Vec3{Z: 1}
	}
}

// AppendNear appends each item whose bounds meet a box.
func (x *Index[T]) AppendNear(near []T, box Box) []T {
	switch {
	case !x.bounds.Intersects(box):
	case x.left != nil:
		near = x.right.AppendNear(x.left.AppendNear(near, box), box)
	default:
		for _, item := range x.items {
			if item.Bounds().Intersects(box) {
				near = append(near, item)
			}
		}
	}
	return near
}

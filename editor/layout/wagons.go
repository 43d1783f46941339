package layout

import "slices"

// WithoutKeys returns a copy of some wagons as a file has them.
func WithoutKeys(wagons []Wagon) []Wagon {
	wagons = slices.Clone(wagons)
	for i := range wagons {
		wagons[i].Key = ""
	}
	return wagons
}

// SameWagons says whether two lists differ in nothing but their keys.
func SameWagons(a, b []Wagon) bool {
	return slices.EqualFunc(a, b, func(one, other Wagon) bool {
		one.Key = other.Key
		return one == other
	})
}

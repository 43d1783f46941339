package main

// figures are one contender's results: seconds for one operation, and an error
// in centimetres. One that it has no way to do is 0.
type figures struct {
	Lookup, Bake, Nearest           float64
	LongBake, Rebake, Command, Drag float64
	Check                           float64
	Error                           float64
}

func (f *figures) keepBest(round figures) {
	keepLeast(&f.Lookup, round.Lookup)
	keepLeast(&f.Bake, round.Bake)
	keepLeast(&f.Nearest, round.Nearest)
	keepLeast(&f.LongBake, round.LongBake)
	keepLeast(&f.Rebake, round.Rebake)
	keepLeast(&f.Command, round.Command)
	keepLeast(&f.Drag, round.Drag)
	keepLeast(&f.Check, round.Check)
	f.Error = max(f.Error, round.Error)
}

func keepLeast(least *float64, seconds float64) {
	if *least == 0 || seconds < *least {
		*least = seconds
	}
}

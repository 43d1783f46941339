package ride

// MaxPhases bounds the time and the memory of planning whole runs. Trains multiply stations, and the keys of
// curves and the zones multiply both, so a small layout can have more phases than any computer could hold.
const MaxPhases = 1_000_000

// Budget counts the phases that have been planned for one job, up to [MaxPhases]. The zero value has counted none.
type Budget struct {
	spent int
}

// Spend counts a leg's phases, and one more for each zone that it meets. It says whether they were within the budget.
func (b *Budget) Spend(leg *Leg) bool {
	b.spent += leg.cost
	return !b.IsSpent()
}

// IsSpent says whether a leg has gone over the budget.
func (b *Budget) IsSpent() bool {
	return b.spent > MaxPhases
}

package ride

import "sort"

// Leg is one run from a head to a station's mark. It covers Depart ≤ time < Arrive,
// and holds all that is needed to find the head at any such time.
type Leg struct {
	To        string    `json:"to"`
	Direction Direction `json:"direction"`
	// From is the head at departure, after any reversal.
	From   float64 `json:"from"`
	Length float64 `json:"length"`
	Depart float64 `json:"depart"`
	Arrive float64 `json:"arrive"`
	Phases []Phase `json:"phases"`

	table []timedPhase
}

func (t *Train) planLeg(from float64, direction Direction, to target, startSpeed float64) Leg {
	leg := Leg{To: to.station.Record.ID, Direction: direction, From: from, Length: to.ahead}
	leg.Phases = t.phases(from, direction, to, startSpeed)
	leg.table = tabulate(leg.Phases)
	return leg
}

func tabulate(phases []Phase) []timedPhase {
	table := make([]timedPhase, len(phases))
	time, distance := 0.0, 0.0
	for i, phase := range phases {
		table[i] = phase.timed(time, distance)
		time += table[i].duration
		distance += phase.Length
	}
	return table
}

// departingAt returns the same leg at another time.
func (l Leg) departingAt(time float64) Leg {
	last := &l.table[len(l.table)-1]
	l.Depart = time
	l.Arrive = time + (last.startTime + last.duration)
	return l
}

// progress returns the distance covered and the speed at a time within the leg.
func (l Leg) progress(time float64) (covered, speed float64) {
	table := l.table
	if table == nil { // It came from JSON.
		table = tabulate(l.Phases)
	}

	elapsed := time - l.Depart
	next := sort.Search(len(table), func(i int) bool { return table[i].startTime > elapsed })
	covered, speed = table[max(next-1, 0)].at(elapsed)
	return min(covered, l.Length), speed
}

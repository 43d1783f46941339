package playtest

import (
	"maps"
	"math"
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/server/internal/protocol"
)

// crate is a record, and what the playtest has made of it.
type crate struct {
	protocol.Crate
	record layout.Crate
}

// placeCrates puts each crate where the layout has it, unless it has been there since it was last edited.
func (p *Playtest) placeCrates() {
	known := p.crates
	p.crates = make(map[string]*crate, len(known))
	for _, record := range p.room.Document().Layout.Crates {
		c := known[record.ID]
		if c == nil {
			c = &crate{Crate: protocol.Crate{ID: record.ID}}
		}
		p.crates[record.ID] = c

		wasMoved := c.record.Position != record.Position || c.record.Yaw != record.Yaw || c.record.Size != record.Size
		c.record = record
		if wasMoved || p.checkPlace("", c.Place) != nil {
			p.resetCrate(c)
		}
	}
}

func (p *Playtest) resetCrate(c *crate) {
	middle := c.record.Position.Add(spline.Vec3{Z: c.record.Size / 2})
	p.change(c, protocol.Crate{Berth: protocol.Berth{Place: protocol.Place{Position: middle}, Yaw: c.record.Yaw}})
}

// change gives a crate its next state. An impulse stays in it until the next change, for whoever joins meanwhile.
func (p *Playtest) change(c *crate, next protocol.Crate) {
	p.turn++
	next.ID, next.Turn = c.ID, p.turn
	c.Crate = next
	p.sendToRiders(next)
}

func (p *Playtest) crateStates() []protocol.Crate {
	states := make([]protocol.Crate, 0, len(p.crates))
	for _, id := range slices.Sorted(maps.Keys(p.crates)) {
		states = append(states, p.crates[id].Crate)
	}
	return states
}

func (p *Playtest) crateNamed(id string) (*crate, error) {
	if c := p.crates[id]; c != nil {
		return c, nil
	}
	return nil, fault.Missing.At("crate", "there is no crate %.40q", id)
}

func (p *Playtest) heldBy(r *rider) *crate {
	for _, c := range p.crates {
		if c.Holder == r.ID {
			return c
		}
	}
	return nil
}

var errNoCrateHeld = fault.NotNow.Errorf("you hold no crate")

func (p *Playtest) take(r *rider, action protocol.Action) error {
	c, err := p.crateNamed(action.Crate)
	switch {
	case err != nil:
		return err
	case p.heldBy(r) != nil:
		return fault.NotNow.Errorf("your hands are full")
	case c.Holder != "":
		return fault.NotNow.Errorf("someone else holds %q", c.record.Name)
	case c.Impulse != nil:
		return fault.NotNow.Errorf("%q has not come to rest", c.record.Name)
	case p.between(p.middleOf(r), c.Place) > p.limits.reach+c.record.Size:
		return fault.NotNow.Errorf("%q is out of reach", c.record.Name)
	}
	p.change(c, protocol.Crate{Holder: r.ID})
	return nil
}

func (p *Playtest) give(r *rider, action protocol.Action) error {
	c, other := p.heldBy(r), p.riders[action.To]
	switch {
	case c == nil:
		return errNoCrateHeld
	case other == nil:
		return fault.Missing.At("to", "there is no rider %.40q", action.To)
	case p.heldBy(other) != nil:
		return fault.NotNow.Errorf("their hands are full")
	case p.between(r.Motion.Place, other.Motion.Place) > 2*p.limits.reach:
		return fault.NotNow.Errorf("they are out of reach")
	}
	p.change(c, protocol.Crate{Holder: other.ID})
	return nil
}

// release drops or throws: the two differ only in their impulse.
func (p *Playtest) release(r *rider, action protocol.Action) error {
	c, berth, impulse := p.heldBy(r), action.Berth, action.Impulse
	switch {
	case c == nil:
		return errNoCrateHeld
	case berth == nil:
		return required("berth")
	case impulse == nil:
		return required("impulse")
	case !sameBase(berth.Base, r.Motion.Base) || p.between(p.middleOf(r), berth.Place) > p.limits.reach+c.record.Size:
		return fault.NotNow.At("berth", "is out of reach")
	case impulse.Velocity.Sub(r.Motion.Velocity).Length() > limitTolerance*p.limits.ThrowSpeed:
		return fault.NotNow.At("impulse.velocity", "is faster than a rider can throw")
	}

	// The thrower's own time is kept, so that everyone works out the flight that they already see.
	if now := p.room.Stopwatch(); math.Abs(impulse.At-now) > maxRoundTrip {
		impulse.At = now
	}
	p.change(c, protocol.Crate{Berth: *berth, Impulse: impulse})
	return nil
}

// dropFrom lets go of the crate that a rider who is leaving holds.
func (p *Playtest) dropFrom(r *rider) {
	if c := p.heldBy(r); c != nil {
		impulse := &protocol.Impulse{Velocity: r.Motion.Velocity, At: p.room.Stopwatch()}
		p.change(c, protocol.Crate{Berth: protocol.Berth{Place: p.middleOf(r)}, Impulse: impulse})
	}
}

// settle takes the first report of where a crate came to rest. With no berth, it fell out of the world.
func (p *Playtest) settle(_ *rider, action protocol.Action) error {
	c, err := p.crateNamed(action.Crate)
	switch {
	case err != nil:
		return err
	case action.Turn != c.Turn || c.Holder != "":
		return nil
	case action.Berth == nil:
		p.resetCrate(c)
		return nil
	}

	if err := p.checkPlace("berth", action.Berth.Place); err != nil {
		return err
	}
	if !p.couldRestAt(c, action.Berth.Place) {
		return fault.NotNow.At("berth", "is further than %q could have come", c.record.Name)
	}
	p.change(c, protocol.Crate{Berth: *action.Berth})
	return nil
}

// couldRestAt lets a crate that was not thrown fall, when what it stood on has gone, but not rise.
func (p *Playtest) couldRestAt(c *crate, place protocol.Place) bool {
	if c.Impulse != nil {
		flight := p.room.Stopwatch() - c.Impulse.At + maxRoundTrip
		return p.between(c.Place, place) <= flight*p.limits.fastest
	}
	byTrain := !sameBase(c.Base, place.Base)
	return byTrain || place.Position.Z <= c.Position.Z+c.record.Size
}

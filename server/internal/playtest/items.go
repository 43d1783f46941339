package playtest

import (
	"cmp"
	"maps"
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/roles"
)

// globalCooldown is how long, in seconds, using one item holds up every other.
const globalCooldown = 0.5

// items has each item's own cooldown, in seconds.
var items = map[protocol.Item]float64{protocol.Marker: 5, protocol.Horn: 1}

// cooldowns holds the time on the stopwatch at which each of a person's items is next ready.
type cooldowns map[protocol.Item]float64

func (p *Playtest) use(r *rider, action protocol.Action) error {
	if _, exists := items[action.Item]; !exists {
		return fault.Invalid.At("item", "needs marker or horn, not %.40q", action.Item)
	}
	if left := p.cooldownsLeft(r.ID)[action.Item]; left > 0 {
		return fault.NotNow.Errorf("the %s is ready in %.1f s", action.Item, max(left, 0.1))
	}

	used := protocol.ItemUsed{Rider: r.ID, Item: action.Item}
	if action.Item == protocol.Marker {
		var err error
		if used.Note, err = p.leaveNote(r, action.Text); err != nil {
			return err
		}
	}
	p.startCooldowns(r.ID, action.Item)
	used.Cooldowns = p.cooldownsLeft(r.ID)
	p.sendToRiders(used)
	return nil
}

func (p *Playtest) leaveNote(r *rider, text string) (string, error) {
	if !r.role.Includes(roles.Edit) {
		return "", fault.Forbidden.Errorf("a note is stored in the layout, so it needs an edit link")
	}
	return p.room.AddNote(r.ID, cmp.Or(text, "Look here"), p.inWorld(r.Motion.Place))
}

func (p *Playtest) startCooldowns(person string, used protocol.Item) {
	now := p.room.Stopwatch()
	maps.DeleteFunc(p.cooldowns, func(_ string, old cooldowns) bool { return old.areOverAt(now) })

	ready := cooldowns{}
	for item := range items {
		ready[item] = max(p.cooldowns[person][item], now+globalCooldown)
	}
	ready[used] = now + items[used]
	p.cooldowns[person] = ready
}

func (c cooldowns) areOverAt(now float64) bool {
	return slices.Max(slices.Collect(maps.Values(c))) <= now
}

func (p *Playtest) cooldownsLeft(person string) protocol.Cooldowns {
	now, left := p.room.Stopwatch(), protocol.Cooldowns{}
	for item := range items {
		left[item] = max(p.cooldowns[person][item]-now, 0)
	}
	return left
}

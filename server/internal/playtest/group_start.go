package playtest

import (
	"slices"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/roles"
)

// gather calls everyone who is in the layout to a group start.
func (p *Playtest) gather(caller Person, _ protocol.Action) error {
	switch {
	case !caller.Role.Includes(roles.Edit):
		return fault.Forbidden.Errorf("a group start restarts the ride, so it needs an edit link")
	case len(p.crew.Members) > 0:
		return fault.NotNow.Errorf("a group start is already waiting for its crew")
	}

	p.crew = protocol.Crew{Call: p.crew.Call + 1, Caller: caller.ID}
	for _, id := range p.room.People() {
		p.crew.Members = append(p.crew.Members, protocol.CrewMember{ID: id})
	}
	p.broadcastCrew()
	return nil
}

// reportReady is for a rider to send, since only their browser knows when the level has loaded.
func (p *Playtest) reportReady(r *rider, action protocol.Action) error {
	// The group may have started without them while this was on its way.
	if action.Call != p.crew.Call || len(p.crew.Members) == 0 {
		return nil
	}

	ready := protocol.CrewMember{ID: r.ID, Ready: true}
	if i := p.placeInCrew(r.ID); i >= 0 {
		p.crew.Members[i] = ready
	} else {
		p.crew.Members = append(p.crew.Members, ready)
	}
	p.broadcastCrew()
	return nil
}

// startEarly stops waiting for those who are not ready.
func (p *Playtest) startEarly(r *rider, _ protocol.Action) error {
	if i := p.placeInCrew(r.ID); i < 0 || !p.crew.Members[i].Ready {
		return fault.NotNow.Errorf("only someone who is ready for a group start can start it")
	}
	p.crew.Members = slices.DeleteFunc(p.crew.Members, isAwaited)
	p.broadcastCrew()
	return nil
}

// StopWaitingFor stops a group start from waiting for a person.
func (p *Playtest) StopWaitingFor(person string) {
	if i := p.placeInCrew(person); i >= 0 {
		p.crew.Members = slices.Delete(p.crew.Members, i, i+1)
		p.broadcastCrew()
	}
}

// broadcastCrew sends everyone the crew's state, and starts the ride once all its members are ready.
func (p *Playtest) broadcastCrew() {
	message := p.crew
	message.Members = append([]protocol.CrewMember{}, p.crew.Members...)
	message.Started = len(message.Members) > 0 && !slices.ContainsFunc(message.Members, isAwaited)

	if message.Started {
		p.crew.Members = nil
		p.room.Restart()
		for _, record := range p.room.Document().Layout.Crates {
			p.resetCrate(p.crates[record.ID])
		}
	}
	p.room.Send(message, p.room.People()...)
}

func (p *Playtest) placeInCrew(person string) int {
	return slices.IndexFunc(p.crew.Members, func(member protocol.CrewMember) bool { return member.ID == person })
}

func isAwaited(member protocol.CrewMember) bool {
	return !member.Ready
}

package lan

import (
	"net/netip"
	"slices"
	"sync"
	"time"
)

const (
	// silenceLimit outlasts a few lost packets, which Wi-Fi does not send again if they are broadcast.
	silenceLimit = 5 * time.Second

	mostServers = 64
	// mostPerMachine keeps one machine from filling the list.
	mostPerMachine = 8
)

// Server is a server that announces itself.
type Server struct {
	// Name is the server's own word, and may be empty.
	Name string
	// Address is where its packets come from, with the port that they name.
	Address netip.AddrPort
}

// URL is the server's list of layouts. No announced text is part of it.
func (s Server) URL() string {
	return "http://" + s.Address.String() + "/"
}

// roster holds the servers in the order in which they were first heard, so that a newcomer moves no link.
type roster struct {
	mutex   sync.Mutex
	entries []entry
}

type entry struct {
	Server
	id      string
	heardAt time.Time
}

func (r *roster) servers() []Server {
	r.mutex.Lock()
	defer r.mutex.Unlock()

	var servers []Server
	for _, listed := range r.entries {
		servers = append(servers, listed.Server)
	}
	return servers
}

// hear takes in an announcement, and reports whether the list now looks different.
func (r *roster) hear(a announcement, source netip.Addr, now time.Time) (changed bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()

	heard := entry{Server: Server{Name: a.Name, Address: netip.AddrPortFrom(source, a.Port)}, id: a.ID, heardAt: now}
	if a.Leaving {
		return r.remove(func(listed entry) bool { return listed.id == heard.id && listed.Address == heard.Address })
	}

	// The id is not compared: a server that was killed and started again takes its old place.
	if i := slices.IndexFunc(r.entries, func(listed entry) bool { return listed.Address == heard.Address }); i >= 0 {
		changed = r.entries[i].Server != heard.Server
		r.entries[i] = heard
		return changed
	}

	listedElsewhere := slices.ContainsFunc(r.entries, func(listed entry) bool { return listed.id == heard.id })
	if listedElsewhere || !r.hasRoomFor(source) {
		return false
	}
	r.entries = append(r.entries, heard)
	return true
}

// expire forgets the servers that have fallen silent, and reports whether there were any.
func (r *roster) expire(now time.Time) (changed bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.remove(func(listed entry) bool { return now.Sub(listed.heardAt) >= silenceLimit })
}

func (r *roster) hasRoomFor(machine netip.Addr) bool {
	onMachine := 0
	for _, listed := range r.entries {
		if listed.Address.Addr() == machine {
			onMachine++
		}
	}
	return len(r.entries) < mostServers && onMachine < mostPerMachine
}

func (r *roster) remove(matches func(entry) bool) (changed bool) {
	before := len(r.entries)
	r.entries = slices.DeleteFunc(r.entries, matches)
	return len(r.entries) < before
}

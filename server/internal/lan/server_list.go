package lan

import (
	"net/netip"
	"slices"
	"sync"
	"time"
)

const (
	// expiryTime outlasts a few lost packets, which Wi-Fi does not send again if they are broadcast.
	expiryTime = 5 * time.Second

	maxServers = 64
	// maxPerMachine keeps one machine from filling the list.
	maxPerMachine = 8
)

// Server is a server that announces itself.
type Server struct {
	// Name is whatever the server announced, and may be empty.
	Name string
	// Address is where its packets come from, with the port that they name.
	Address netip.AddrPort
}

// URL is the server's list of layouts. No announced text is part of it.
func (s Server) URL() string {
	return "http://" + s.Address.String() + "/"
}

// serverList holds the servers in the order in which they were first seen, so that a new server does not move the links in the list.
type serverList struct {
	mutex   sync.Mutex
	entries []entry
}

type entry struct {
	Server
	id       string
	lastSeen time.Time
}

func (l *serverList) servers() []Server {
	l.mutex.Lock()
	defer l.mutex.Unlock()

	var servers []Server
	for _, listed := range l.entries {
		servers = append(servers, listed.Server)
	}
	return servers
}

// handleAnnouncement takes in an announcement, and reports whether the list now looks different.
func (l *serverList) handleAnnouncement(a announcement, source netip.Addr, now time.Time) (changed bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()

	heard := entry{Server: Server{Name: a.Name, Address: netip.AddrPortFrom(source, a.Port)}, id: a.ID, lastSeen: now}
	if a.Leaving {
		return l.remove(func(listed entry) bool { return listed.id == heard.id && listed.Address == heard.Address })
	}

	// The id is not compared: a server that was killed and started again takes its old place.
	if i := slices.IndexFunc(l.entries, func(listed entry) bool { return listed.Address == heard.Address }); i >= 0 {
		changed = l.entries[i].Server != heard.Server
		l.entries[i] = heard
		return changed
	}

	listedElsewhere := slices.ContainsFunc(l.entries, func(listed entry) bool { return listed.id == heard.id })
	if listedElsewhere || !l.hasRoomFor(source) {
		return false
	}
	l.entries = append(l.entries, heard)
	return true
}

// expire forgets the servers that have fallen silent, and reports whether there were any.
func (l *serverList) expire(now time.Time) (changed bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.remove(func(listed entry) bool { return now.Sub(listed.lastSeen) >= expiryTime })
}

func (l *serverList) hasRoomFor(machine netip.Addr) bool {
	onMachine := 0
	for _, listed := range l.entries {
		if listed.Address.Addr() == machine {
			onMachine++
		}
	}
	return len(l.entries) < maxServers && onMachine < maxPerMachine
}

func (l *serverList) remove(matches func(entry) bool) (changed bool) {
	before := len(l.entries)
	l.entries = slices.DeleteFunc(l.entries, matches)
	return len(l.entries) < before
}

package web

import (
	"cmp"
	"fmt"
	"net/netip"
)

// Network is the part of the list that shows other servers.
type Network struct {
	Servers []NearbyServer
	// OwnName is what this server announces, and OwnAddress where it listens.
	OwnName    string
	OwnAddress netip.AddrPort
}

// listenFlag would open this server to other computers.
func (n Network) listenFlag() string {
	return fmt.Sprintf("--listen 0.0.0.0:%d", n.OwnAddress.Port())
}

// NearbyServer is one that has announced itself. Its name is untrusted text.
type NearbyServer struct {
	Name    string
	Address netip.AddrPort
	URL     string
}

func (s NearbyServer) title() string {
	return cmp.Or(s.Name, "Unnamed server")
}

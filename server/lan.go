package server

import (
	"net/http"
	"slices"

	"github.com/monorail/monorail/server/internal/access"
	"github.com/monorail/monorail/server/internal/lan"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/web"
)

// LAN says how a server announces itself on the local network, and where it listens for others.
type LAN = lan.Options

// visibleServers leaves out servers on loopback for a visitor from elsewhere, whose own computer those links would lead to.
func (s *Server) visibleServers(r *http.Request) []lan.Server {
	heard := s.beacon.Servers()
	if access.IsLoopbackHost(r.Host) {
		return heard
	}
	return slices.DeleteFunc(heard, func(server lan.Server) bool { return server.Address.Addr().IsLoopback() })
}

// nearbyServers is nil only if the server is not listening for any.
func (s *Server) nearbyServers(r *http.Request) []protocol.NearbyServer {
	if s.beacon == nil {
		return nil
	}
	nearby := []protocol.NearbyServer{}
	for _, heard := range s.visibleServers(r) {
		nearby = append(nearby, protocol.NearbyServer{Name: heard.Name, URL: heard.URL()})
	}
	return nearby
}

func (s *Server) networkSection(r *http.Request) *web.Network {
	if s.beacon == nil {
		return nil
	}
	own := s.beacon.Own()
	network := &web.Network{OwnName: own.Name, OwnAddress: own.Address}
	for _, heard := range s.visibleServers(r) {
		network.Servers = append(network.Servers, web.NearbyServer{Name: heard.Name, Address: heard.Address, URL: heard.URL()})
	}
	return network
}

package lan

import (
	"encoding/binary"
	"math"
	"net"
	"net/netip"
	"slices"
)

var (
	// loopbackBroadcast reaches the servers that share a port on this machine, and never leaves it.
	loopbackBroadcast = netip.MustParseAddr("127.255.255.255")
	limitedBroadcast  = netip.MustParseAddr("255.255.255.255")
)

// destinations returns where a server that listens on host announces itself: only where it could be reached from.
// Unless some are named, that is a port at the broadcast address of each of its networks.
func destinations(host netip.Addr, named []netip.AddrPort, networks []netip.Prefix, port uint16) []netip.AddrPort {
	if len(named) > 0 {
		outOfReach := func(to netip.AddrPort) bool { return host.IsLoopback() && !to.Addr().IsLoopback() }
		return slices.DeleteFunc(slices.Clone(named), outOfReach)
	}

	// Each network is named, since most systems send 255.255.255.255 to only one of them.
	var broadcasts []netip.AddrPort
	for _, network := range networks {
		to := netip.AddrPortFrom(broadcastAddress(network), port)
		listensThere := host.IsUnspecified() || host == network.Addr()
		if listensThere && !slices.Contains(broadcasts, to) {
			broadcasts = append(broadcasts, to)
		}
	}
	if len(broadcasts) == 0 {
		return []netip.AddrPort{netip.AddrPortFrom(loopbackBroadcast, port)}
	}
	return broadcasts
}

// usesBroadcast says whether a server can share its port. Every socket on a port gets a broadcast, but only one of them
// gets a packet that was sent to the machine's own address.
func usesBroadcast(named []netip.AddrPort, networks []netip.Prefix) bool {
	broadcasts := []netip.Addr{loopbackBroadcast, limitedBroadcast}
	for _, network := range networks {
		broadcasts = append(broadcasts, broadcastAddress(network))
	}
	isBroadcast := func(to netip.AddrPort) bool { return slices.Contains(broadcasts, to.Addr()) }
	return len(named) == 0 || slices.ContainsFunc(named, isBroadcast)
}

func broadcastAddress(network netip.Prefix) netip.Addr {
	address := network.Addr().As4()
	hostBits := uint32(math.MaxUint32) >> network.Bits()
	binary.BigEndian.PutUint32(address[:], binary.BigEndian.Uint32(address[:])|hostBits)
	return netip.AddrFrom4(address)
}

// localNetworks returns this machine's address on each network that has broadcast. One that cannot be read is left out.
func localNetworks() (networks []netip.Prefix) {
	interfaces, _ := net.Interfaces()
	for _, device := range interfaces {
		addresses, _ := device.Addrs()
		networks = append(networks, broadcastNetworks(device.Flags, addresses)...)
	}
	return networks
}

func broadcastNetworks(flags net.Flags, addresses []net.Addr) (networks []netip.Prefix) {
	const needed = net.FlagUp | net.FlagRunning | net.FlagBroadcast
	// A smaller network has no address to spare for broadcast.
	const maxPrefixBits = 30

	if flags&needed != needed || flags&net.FlagLoopback != 0 {
		return nil
	}
	for _, address := range addresses {
		network, err := netip.ParsePrefix(address.String())
		if err == nil && network.Addr().Is4() && network.Bits() <= maxPrefixBits {
			networks = append(networks, network)
		}
	}
	return networks
}

package lan

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/monorail/monorail/server/internal/expect"
)

var (
	here  = netip.MustParseAddr("127.0.0.1")
	there = netip.MustParseAddr("127.0.0.2")
	noon  = time.Date(2000, 1, 1, 12, 0, 0, 0, time.UTC)
)

func TestServersKeepTheirPlacesAndOnlyADifferenceIsAChange(t *testing.T) {
	var r serverList
	expect.Equal(t, "a newcomer", r.handleAnnouncement(hello("z", "Zoe", 80), there, noon), true)
	expect.Equal(t, "another", r.handleAnnouncement(hello("a", "Ann", 80), here, noon), true)
	expect.Equal(t, "a repeat", r.handleAnnouncement(hello("z", "Zoe", 80), there, noon), false)
	expect.Equal(t, "a restart under a new name", r.handleAnnouncement(hello("y", "Yan", 80), there, noon), true)
	expect.Equal(t, "the list", lines(r.servers()), []string{"Yan http://127.0.0.2:80/", "Ann http://127.0.0.1:80/"})
}

func TestAServerOnTwoNetworksIsListedOnceWhileItsFirstAddressIsHeard(t *testing.T) {
	var r serverList
	ann, later := hello("a", "Ann", 80), noon.Add(expiryTime)
	r.handleAnnouncement(ann, here, noon)
	r.handleAnnouncement(ann, there, later)
	expect.Equal(t, "at first", lines(r.servers()), []string{"Ann http://127.0.0.1:80/"})

	r.expire(later)
	r.handleAnnouncement(ann, there, later)
	expect.Equal(t, "once that is silent", lines(r.servers()), []string{"Ann http://127.0.0.2:80/"})
}

func TestOnlyAServersOwnGoodbyeRemovesIt(t *testing.T) {
	var r serverList
	ann := hello("a", "Ann", 80)
	r.handleAnnouncement(ann, here, noon)

	expect.Equal(t, "from another address", r.handleAnnouncement(goodbye(ann), there, noon), false)
	expect.Equal(t, "with another id", r.handleAnnouncement(goodbye(hello("b", "Ann", 80)), here, noon), false)
	expect.Equal(t, "its own", r.handleAnnouncement(goodbye(ann), here, noon), true)
	expect.Equal(t, "the list", lines(r.servers()), nil)
}

func TestAFloodFillsOnlySoMuchAndPushesNobodyOut(t *testing.T) {
	var r serverList
	flood := func(machine netip.Addr) {
		for port := range uint16(100) {
			r.handleAnnouncement(hello(fmt.Sprint(machine, port), "Flood", port+1), machine, noon)
		}
	}
	r.handleAnnouncement(hello("a", "Ann", 80), here, noon)

	flood(there)
	expect.Equal(t, "from one machine", len(r.servers()), 1+maxPerMachine)
	for machine := range byte(100) {
		flood(netip.AddrFrom4([4]byte{127, 0, 1, machine}))
	}
	expect.Equal(t, "from many", len(r.servers()), maxServers)

	r.handleAnnouncement(hello("a", "Ann", 80), here, noon.Add(time.Second))
	r.expire(noon.Add(expiryTime))
	expect.Equal(t, "afterwards", lines(r.servers()), []string{"Ann http://127.0.0.1:80/"})
}

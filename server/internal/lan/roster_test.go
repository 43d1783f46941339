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

func TestServersKeepTheirPlacesAndOnlyNewsIsAChange(t *testing.T) {
	var r roster
	expect.Equal(t, "a newcomer", r.hear(hello("z", "Zoe", 80), there, noon), true)
	expect.Equal(t, "another", r.hear(hello("a", "Ann", 80), here, noon), true)
	expect.Equal(t, "a repeat", r.hear(hello("z", "Zoe", 80), there, noon), false)
	expect.Equal(t, "a restart under a new name", r.hear(hello("y", "Yan", 80), there, noon), true)
	expect.Equal(t, "the list", lines(r.servers()), []string{"Yan http://127.0.0.2:80/", "Ann http://127.0.0.1:80/"})
}

func TestAServerOnTwoNetworksIsListedOnceWhileItsFirstAddressIsHeard(t *testing.T) {
	var r roster
	ann, later := hello("a", "Ann", 80), noon.Add(silenceLimit)
	r.hear(ann, here, noon)
	r.hear(ann, there, later)
	expect.Equal(t, "at first", lines(r.servers()), []string{"Ann http://127.0.0.1:80/"})

	r.expire(later)
	r.hear(ann, there, later)
	expect.Equal(t, "once that is silent", lines(r.servers()), []string{"Ann http://127.0.0.2:80/"})
}

func TestOnlyAServersOwnGoodbyeRemovesIt(t *testing.T) {
	var r roster
	ann := hello("a", "Ann", 80)
	r.hear(ann, here, noon)

	expect.Equal(t, "from another address", r.hear(goodbye(ann), there, noon), false)
	expect.Equal(t, "with another id", r.hear(goodbye(hello("b", "Ann", 80)), here, noon), false)
	expect.Equal(t, "its own", r.hear(goodbye(ann), here, noon), true)
	expect.Equal(t, "the list", lines(r.servers()), nil)
}

func TestAFloodFillsOnlySoMuchAndPushesNobodyOut(t *testing.T) {
	var r roster
	flood := func(machine netip.Addr) {
		for port := range uint16(100) {
			r.hear(hello(fmt.Sprint(machine, port), "Flood", port+1), machine, noon)
		}
	}
	r.hear(hello("a", "Ann", 80), here, noon)

	flood(there)
	expect.Equal(t, "from one machine", len(r.servers()), 1+mostPerMachine)
	for machine := range byte(100) {
		flood(netip.AddrFrom4([4]byte{127, 0, 1, machine}))
	}
	expect.Equal(t, "from many", len(r.servers()), mostServers)

	r.hear(hello("a", "Ann", 80), here, noon.Add(time.Second))
	r.expire(noon.Add(silenceLimit))
	expect.Equal(t, "afterwards", lines(r.servers()), []string{"Ann http://127.0.0.1:80/"})
}

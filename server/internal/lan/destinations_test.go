package lan

import (
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"

	"github.com/monorail/monorail/server/internal/expect"
)

// These tests only work out addresses. Nothing is sent.

const twoNetworks = "192.0.2.7/24 192.0.2.8/24 198.51.100.70/26"

func each[T any](words string, parse func(string) T) (values []T) {
	for word := range strings.FieldsSeq(words) {
		values = append(values, parse(word))
	}
	return values
}

func TestAServerIsAnnouncedOnlyWhereItCanBeReached(t *testing.T) {
	for _, row := range []struct{ host, named, networks, want string }{
		{"0.0.0.0", "", twoNetworks, "[192.0.2.255:9 198.51.100.127:9]"},
		{"198.51.100.70", "", twoNetworks, "[198.51.100.127:9]"},
		{"127.0.0.1", "", twoNetworks, "[127.255.255.255:9]"},
		{"0.0.0.0", "", "", "[127.255.255.255:9]"},
		{"0.0.0.0", "203.0.113.1:1 127.0.0.1:2", twoNetworks, "[203.0.113.1:1 127.0.0.1:2]"},
		{"127.0.0.1", "203.0.113.1:1 127.0.0.1:2", twoNetworks, "[127.0.0.1:2]"},
		{"127.0.0.1", "203.0.113.1:1", twoNetworks, "[]"},
	} {
		named, networks := each(row.named, netip.MustParseAddrPort), each(row.networks, netip.MustParsePrefix)
		got := destinations(netip.MustParseAddr(row.host), named, networks, 9)
		expect.Equal(t, fmt.Sprint(row), fmt.Sprint(got), row.want)
	}
}

func TestOnlyAServerThatBroadcastsSharesItsPort(t *testing.T) {
	for named, want := range map[string]bool{
		"":                          true,
		"192.0.2.9:1 192.0.2.255:1": true,
		"255.255.255.255:1":         true,
		"127.255.255.255:1":         true,
		"192.0.2.9:1 127.0.0.1:1":   false,
	} {
		got := usesBroadcast(each(named, netip.MustParseAddrPort), each(twoNetworks, netip.MustParsePrefix))
		expect.Equal(t, named, got, want)
	}
}

func TestOnlyLiveIPv4NetworksWithBroadcastCount(t *testing.T) {
	const live = net.FlagUp | net.FlagRunning
	addresses := []net.Addr{
		&net.IPNet{IP: net.ParseIP("192.0.2.7"), Mask: net.CIDRMask(24, 32)},
		&net.IPNet{IP: net.ParseIP("198.51.100.1"), Mask: net.CIDRMask(32, 32)},
		&net.IPNet{IP: net.ParseIP("2001:db8::1"), Mask: net.CIDRMask(16, 128)},
	}
	for flags, want := range map[net.Flags]string{
		live | net.FlagBroadcast:                    "[192.0.2.7/24]",
		net.FlagUp | net.FlagBroadcast:              "[]",
		live | net.FlagPointToPoint:                 "[]",
		live | net.FlagBroadcast | net.FlagLoopback: "[]",
	} {
		expect.Equal(t, flags.String(), fmt.Sprint(broadcastNetworks(flags, addresses)), want)
	}
}

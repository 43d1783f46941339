package main

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strings"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server"
)

const defaultLANListen = ":28470"

// lanFlags are the flags by which servers find each other.
type lanFlags struct {
	LAN       bool     `name:"lan" env:"MONORAIL_LAN" help:"Announce this server on the local network, and list the others."`
	LANName   string   `name:"lan-name" env:"MONORAIL_LAN_NAME" placeholder:"NAME" help:"Its name in lists. By default, the host name."`
	LANListen string   `name:"lan-listen" env:"MONORAIL_LAN_LISTEN" placeholder:"IP:PORT" help:"Where to hear others. By default, :28470."`
	LANTo     []string `name:"lan-to" env:"MONORAIL_LAN_TO" placeholder:"IP:PORT" help:"Where to announce it, in place of a broadcast."`
}

// lanOptions returns nil without --lan.
func (f lanFlags) lanOptions(bound net.Addr) (*server.LAN, error) {
	if !f.LAN {
		return nil, nil
	}

	machine, _ := os.Hostname() // A server with no name is listed all the same.
	options := &server.LAN{Name: cmp.Or(f.LANName, machine)}

	// Go reports 0.0.0.0 as [::], since it listens on both.
	var isIPv4 bool
	if options.HTTP, isIPv4 = parseIPv4(strings.TrimPrefix(bound.String(), "[::]")); !isIPv4 {
		return nil, fault.Invalid.At("--lan", "works over IPv4, so --listen needs such an address, not %s", bound)
	}
	if options.Listen, isIPv4 = parseIPv4(cmp.Or(f.LANListen, defaultLANListen)); !isIPv4 {
		return nil, fault.Invalid.At("--lan-listen", "needs an IPv4 address and a port, or :PORT for every address, not %q", f.LANListen)
	}
	for _, text := range f.LANTo {
		to, isIPv4 := parseIPv4(text)
		if !isIPv4 || to.Addr().IsUnspecified() {
			return nil, fault.Invalid.At("--lan-to", "needs an IPv4 address and a port, such as 192.168.1.20:28470, not %q", text)
		}
		options.To = append(options.To, to)
	}
	return options, nil
}

// parseIPv4 reads IP:PORT, or :PORT for every address. It refuses port 0, which nobody could send to.
func parseIPv4(text string) (address netip.AddrPort, ok bool) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, ":") {
		text = "0.0.0.0" + text
	}
	address, err := netip.ParseAddrPort(text)
	return address, err == nil && address.Addr().Is4() && address.Port() != 0
}

// describeLAN explains the effect of the flags where it may be unexpected.
func (f lanFlags) describeLAN(options *server.LAN, stdout io.Writer, log *slog.Logger) {
	switch {
	case options == nil:
		if f.LANName != "" || f.LANListen != "" || len(f.LANTo) > 0 {
			log.Warn("--lan-name, --lan-listen and --lan-to do nothing without --lan")
		}
	case options.HTTP.Addr().IsLoopback():
		fmt.Fprintln(stdout, "Listing the servers on this network")
		log.Warn("other computers do not list this server, since it listens only on loopback",
			"remedy", fmt.Sprintf("--listen 0.0.0.0:%d", options.HTTP.Port()))
	default:
		fmt.Fprintf(stdout, "Announced on this network as %q\n", options.Name)
	}
}

package lan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"syscall"
)

// listen opens the socket on which announcements are received.
func listen(ctx context.Context, address netip.AddrPort, shared bool) (net.PacketConn, error) {
	var config net.ListenConfig
	if shared {
		config.Control = func(_, _ string, raw syscall.RawConn) error {
			var refusal error
			err := raw.Control(func(socket uintptr) { refusal = sharePort(socket) })
			return cmp.Or(err, refusal)
		}
	}

	socket, err := config.ListenPacket(ctx, "udp4", address.String())
	switch {
	case errors.Is(err, errPortTaken):
		return nil, fmt.Errorf("UDP %s is in use; choose another with --lan-listen", address)
	case err != nil:
		return nil, fmt.Errorf("cannot hear other servers at --lan-listen: %w", err)
	default:
		return socket, nil
	}
}

// openSender opens a socket on the address that the server listens on, since others link to where a packet came from.
func openSender(ctx context.Context, host netip.Addr) (net.PacketConn, error) {
	socket, err := new(net.ListenConfig).ListenPacket(ctx, "udp4", netip.AddrPortFrom(host, 0).String())
	if err != nil {
		return nil, fmt.Errorf("cannot announce this server: %w", err)
	}
	return socket, nil
}

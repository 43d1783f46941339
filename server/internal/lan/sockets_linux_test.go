package lan

import (
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/monorail/monorail/server/internal/expect"
)

// testTimeout only ends a test that has already failed.
const testTimeout = 20 * time.Second

func listenOnLoopback(t *testing.T, shared bool) (net.PacketConn, netip.AddrPort) {
	t.Helper()
	socket, err := listen(t.Context(), netip.AddrPortFrom(here, 0), shared)
	expect.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return socket, netip.MustParseAddrPort(socket.LocalAddr().String())
}

func TestAPortIsSharedOnlyIfBothServersAskForThat(t *testing.T) {
	_, address := listenOnLoopback(t, true)

	second, err := listen(t.Context(), address, true)
	expect.NoError(t, err)
	expect.NoError(t, second.Close())

	_, err = listen(t.Context(), address, false)
	expect.Equal(t, "the error", fmt.Sprint(err), "UDP "+address.String()+" is in use; choose another with --lan-listen")
}

// Linux has a second loopback address with no setup.
func TestAnnouncementsComeFromTheAddressThatTheServerListensOn(t *testing.T) {
	socket, address := listenOnLoopback(t, false)
	options := Options{HTTP: netip.AddrPortFrom(there, 8080), Listen: netip.AddrPortFrom(here, 0), To: []netip.AddrPort{address}}
	beacon, err := Open(t.Context(), options, func() {}, slog.New(slog.DiscardHandler))
	expect.NoError(t, err)
	defer beacon.Close()

	expect.NoError(t, socket.SetDeadline(time.Now().Add(testTimeout)))
	_, source, err := socket.ReadFrom(make([]byte, maxPacketBytes))
	expect.NoError(t, err)
	expect.Equal(t, "the source", netip.MustParseAddrPort(source.String()).Addr().String(), there.String())
}

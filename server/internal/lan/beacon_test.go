package lan

import (
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/monorail/monorail/server/internal/expect"
)

// fakeConn is a socket in memory, since a fake clock cannot wait on a real one. All that it reads comes from one machine.
type fakeConn struct {
	net.PacketConn
	packets chan []byte
	isDown  atomic.Bool
}

func newFakeConn() *fakeConn {
	return &fakeConn{packets: make(chan []byte, 100)}
}

func (w *fakeConn) ReadFrom(buffer []byte) (int, net.Addr, error) {
	packet, open := <-w.packets
	if !open {
		return 0, nil, net.ErrClosed
	}
	return copy(buffer, packet), net.UDPAddrFromAddrPort(netip.AddrPortFrom(there, 50000)), nil
}

func (w *fakeConn) WriteTo(packet []byte, _ net.Addr) (int, error) {
	if w.isDown.Load() {
		return 0, errors.New("the network is down")
	}
	w.packets <- packet
	return len(packet), nil
}

func (w *fakeConn) SetWriteDeadline(time.Time) error {
	return nil
}

func (w *fakeConn) Close() error {
	close(w.packets)
	return nil
}

// testBeacon is a beacon on a fake clock.
type testBeacon struct {
	*Beacon
	in, out *fakeConn
	changes atomic.Int32
	logged  strings.Builder
}

func startTestBeacon() *testBeacon {
	w := &testBeacon{in: newFakeConn(), out: newFakeConn()}
	options := Options{Name: "Own", HTTP: netip.AddrPortFrom(here, 8080), To: []netip.AddrPort{netip.AddrPortFrom(there, 1)}}
	w.Beacon = start(options, w.in, w.out, func() { w.changes.Add(1) }, slog.New(slog.NewTextHandler(&w.logged, nil)))
	synctest.Wait()
	return w
}

func (w *testBeacon) receive(packet []byte) {
	w.in.packets <- packet
	synctest.Wait()
}

func elapse(duration time.Duration) {
	time.Sleep(duration)
	synctest.Wait()
}

func TestAServerAnnouncesItselfAtOnceThenEverySecondAndSaysGoodbye(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startTestBeacon()
		w.receive(hello("a", "Ann", 80).encode()) // This gets no answer.
		elapse(2 * time.Second)
		expect.NoError(t, w.Close())

		var sent []string
		for packet := range w.out.packets {
			sent = append(sent, strings.Replace(string(packet), w.own.ID, "ID", 1))
		}
		const greeting = `{"monorail":1,"id":"ID","name":"Own","port":8080}`
		const farewell = `{"monorail":1,"id":"ID","name":"Own","port":8080,"leaving":true}`
		expect.Equal(t, "the packets", sent, []string{greeting, greeting, greeting, farewell})
	})
}

func TestAServerStaysThroughLostPacketsAndVanishesWhenItFallsSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startTestBeacon()
		defer w.Close()
		for range 3 {
			w.receive(hello("a", "Ann", 80).encode())
			elapse(expiryTime - time.Second)
			expect.Equal(t, "while it is heard", lines(w.Servers()), []string{"Ann http://127.0.0.2:80/"})
		}

		elapse(time.Second)
		expect.Equal(t, "once it is silent", lines(w.Servers()), nil)
		expect.Equal(t, "changes", w.changes.Load(), 2)
	})
}

func TestAGoodbyeDropsAServerAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startTestBeacon()
		defer w.Close()
		ann := hello("a", "Ann", 80)
		w.receive(ann.encode())
		w.receive(goodbye(ann).encode())
		expect.Equal(t, "the list", lines(w.Servers()), nil)
		expect.Equal(t, "changes", w.changes.Load(), 2)
	})
}

func TestAServerListsNeitherItselfNorJunk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startTestBeacon()
		defer w.Close()
		w.receive(<-w.out.packets)
		w.receive([]byte("junk"))
		w.receive(hello("a", "Ann", 80).encode())
		expect.Equal(t, "the list", lines(w.Servers()), []string{"Ann http://127.0.0.2:80/"})
	})
}

func TestAnOutageIsLoggedOnceAndAnnouncingResumes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startTestBeacon()
		defer w.Close()
		<-w.out.packets

		w.out.isDown.Store(true)
		elapse(time.Minute)
		w.out.isDown.Store(false)
		elapse(time.Second)

		expect.Equal(t, "warnings", strings.Count(w.logged.String(), "the network is down"), 1)
		expect.Equal(t, "packets since", len(w.out.packets), 1)
	})
}

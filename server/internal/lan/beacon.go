// Package lan announces a server over UDP, and keeps a list of the others that it receives.
// It knows nothing of access: a server that has been found asks for its token as it always does.
package lan

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"time"
)

const (
	announceInterval = time.Second
	// sendTimeout keeps a full send buffer from holding up a stop.
	sendTimeout = 250 * time.Millisecond
	// rereadDelay keeps a socket that fails at every read from taking a core.
	rereadDelay = 100 * time.Millisecond
	// largestDatagramBytes can be read whole. On Windows, a packet that does not fit is an error.
	largestDatagramBytes = 1 << 16
)

// Options say what is announced, and where. Every address is IPv4.
type Options struct {
	// Name is what others show for this server.
	Name string
	// HTTP is the address that the server listens on.
	HTTP netip.AddrPort
	// Listen is the UDP address at which announcements are received.
	Listen netip.AddrPort
	// To is where announcements go. If it is empty, they are broadcast to the port of Listen.
	To []netip.AddrPort
}

// Beacon announces one server and listens for others, until it is closed.
type Beacon struct {
	options          Options
	own              announcement
	receiver, sender net.PacketConn
	serverList       serverList
	changed          func()
	log              *slog.Logger

	// failing holds the destinations whose failure has been logged, so that it is not logged every second.
	failing map[netip.AddrPort]bool

	stop    context.CancelFunc
	running sync.WaitGroup
}

// Open starts a beacon, which calls changed whenever [Beacon.Servers] has something new.
func Open(ctx context.Context, options Options, changed func(), log *slog.Logger) (*Beacon, error) {
	receiver, err := listen(ctx, options.Listen, usesBroadcast(options.To, localNetworks()))
	if err != nil {
		return nil, err
	}
	sender, err := openSender(ctx, options.HTTP.Addr())
	if err != nil {
		return nil, errors.Join(err, receiver.Close())
	}
	return start(options, receiver, sender, changed, log), nil
}

func start(options Options, receiver, sender net.PacketConn, changed func(), log *slog.Logger) *Beacon {
	life, stop := context.WithCancel(context.Background())
	b := &Beacon{
		options:  options,
		own:      announcement{Version: formatVersion, ID: rand.Text(), Name: displayName(options.Name), Port: options.HTTP.Port()},
		receiver: receiver,
		sender:   sender,
		changed:  changed,
		log:      log,
		failing:  map[netip.AddrPort]bool{},
		stop:     stop,
	}
	b.running.Go(func() { b.announceLoop(life) })
	b.running.Go(b.receiveLoop)
	return b
}

// Servers returns the others that are currently announcing, in the order in which they appeared.
func (b *Beacon) Servers() []Server {
	return b.serverList.servers()
}

// Own returns the name that is announced, and the address that this server listens on.
func (b *Beacon) Own() Server {
	return Server{Name: b.own.Name, Address: b.options.HTTP}
}

// Close says goodbye, so that others drop this server at once.
func (b *Beacon) Close() error {
	b.stop()
	err := b.receiver.Close()
	b.running.Wait()

	goodbye := b.own
	goodbye.Leaving = true
	b.send(goodbye)
	return errors.Join(err, b.sender.Close())
}

func (b *Beacon) announceLoop(life context.Context) {
	ticker := time.NewTicker(announceInterval)
	defer ticker.Stop()
	for {
		b.send(b.own)
		if b.serverList.expire(time.Now()) {
			b.changed()
		}

		select {
		case <-ticker.C:
		case <-life.Done():
			return
		}
	}
}

// send looks up the networks each time, since a laptop may join one long after the start.
func (b *Beacon) send(a announcement) {
	var networks []netip.Prefix
	if len(b.options.To) == 0 {
		networks = localNetworks()
	}

	packet := a.encode()
	for _, to := range destinations(b.options.HTTP.Addr(), b.options.To, networks, b.options.Listen.Port()) {
		_ = b.sender.SetWriteDeadline(time.Now().Add(sendTimeout)) // If this fails, so does the write.
		_, err := b.sender.WriteTo(packet, net.UDPAddrFromAddrPort(to))
		if err != nil && !b.failing[to] {
			b.log.Warn("cannot announce this server", "to", to, "error", err)
		}
		b.failing[to] = err != nil
	}
}

// receiveLoop never answers a packet, so a forged source address cannot make the server send traffic to a third party.
func (b *Beacon) receiveLoop() {
	buffer := make([]byte, largestDatagramBytes)
	for {
		size, source, err := b.receiver.ReadFrom(buffer)
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(rereadDelay)
		default:
			b.handleAnnouncement(buffer[:size], source)
		}
	}
}

func (b *Beacon) handleAnnouncement(packet []byte, source net.Addr) {
	heard, isAnnouncement := decode(packet)
	udp, isUDP := source.(*net.UDPAddr)
	if !isAnnouncement || !isUDP || heard.ID == b.own.ID {
		return
	}
	if b.serverList.handleAnnouncement(heard, udp.AddrPort().Addr().Unmap(), time.Now()) {
		b.changed()
	}
}

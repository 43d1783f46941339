package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// Every server here is given --lan-listen and --lan-to on loopback, so that no packet leaves the machine.

const lanPatience = 20 * time.Second

func udpSocket(t *testing.T) net.PacketConn {
	t.Helper()
	socket, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp4", anyPort)
	must(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	must(t, socket.SetDeadline(time.Now().Add(lanPatience)))
	return socket
}

// fakePeer is someone on the network, to whom a server announces itself and who can send it anything.
type fakePeer struct {
	t      *testing.T
	socket net.PacketConn
	server net.Addr
}

func serveBesideFakePeer(t *testing.T, arguments ...string) (*testServer, fakePeer) {
	t.Helper()
	socket, vacated := udpSocket(t), udpSocket(t)
	must(t, vacated.Close())
	flags := []string{
		"--listen", anyPort, "--data", t.TempDir(),
		"--lan-listen", vacated.LocalAddr().String(), "--lan-to", socket.LocalAddr().String(),
	}
	return serve(t, append(flags, arguments...)...), fakePeer{t: t, socket: socket, server: vacated.LocalAddr()}
}

func (s fakePeer) announce(packet string) {
	_, err := s.socket.WriteTo([]byte(packet), s.server)
	must(s.t, err)
}

func (s fakePeer) receive() (packet map[string]any) {
	buffer := make([]byte, 1024)
	size, _, err := s.socket.ReadFrom(buffer)
	must(s.t, err)
	must(s.t, json.Unmarshal(buffer[:size], &packet))
	return packet
}

// watchList opens the list's socket, and returns a function that reads on until a message has some text.
func (s *testServer) watchList(token string) (await func(part string) (message string)) {
	ctx, cancel := context.WithTimeout(s.t.Context(), lanPatience)
	s.t.Cleanup(cancel)
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Authorization": {"Bearer " + token}}}
	socket, _, err := websocket.Dial(ctx, s.url+"/api/live", options) //nolint:bodyclose // Dial closes it.
	must(s.t, err)
	s.t.Cleanup(func() { _ = socket.CloseNow() })

	return func(part string) string {
		s.t.Helper()
		for {
			_, message, err := socket.Read(ctx)
			must(s.t, err)
			if strings.Contains(string(message), part) {
				return string(message)
			}
		}
	}
}

func TestWithoutLANNoPortIsTakenAndTheListSaysNothingOfIt(t *testing.T) {
	s, outsider := serveBesideFakePeer(t)

	vacant, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp4", outsider.server.String())
	must(t, err)
	must(t, vacant.Close())

	_, page := s.send("GET", "/", "")
	expect(t, "a section in the page", strings.Contains(page, "On this network"), false)
	expect(t, "a member in the message", strings.Contains(s.watchList("")("layouts"), "nearby"), false)
}

func TestTheListFollowsAnnouncementsAndLinksToWhereTheyCameFrom(t *testing.T) {
	t.Setenv("MONORAIL_LAN", "true")
	s, outsider := serveBesideFakePeer(t)
	await := s.watchList("")
	await(`"nearby":[]`)
	_, page := s.send("GET", "/", "")
	expectText(t, page, "Other servers appear here")
	expectText(t, page, "Other computers do not list this server")

	outsider.announce(strings.Repeat("junk", 1000))
	outsider.announce(`{"monorail":1,"id":"a","name":"<b>Ann</b>","port":81,"url":"http://other.example"}`)
	await(`"url":"http://127.0.0.1:81/"}]`)
	_, page = s.send("GET", "/", "")
	expectText(t, page, `href="http://127.0.0.1:81/"`)
	expectText(t, page, ">&lt;b&gt;Ann&lt;/b&gt;<")

	outsider.announce(`{"monorail":1,"id":"a","port":81,"leaving":true}`)
	await(`"nearby":[]`)
}

func TestAVisitorFromElsewhereGetsNoLinkToLoopback(t *testing.T) {
	s, outsider := serveBesideFakePeer(t, "--lan", "--host", "studio.example")
	outsider.announce(`{"monorail":1,"id":"a","name":"Guest","port":81}`)
	s.watchList("")("Guest")

	for host, isListed := range map[string]bool{"localhost": true, "studio.example": false} {
		_, page := s.send("GET", "/", "", func(r *http.Request) { r.Host = host })
		expectText(t, page, "On this network")
		expect(t, "a link at "+host, strings.Contains(page, "http://127.0.0.1:81/"), isListed)
	}
}

func TestAnAnnouncementGrantsNoAccess(t *testing.T) {
	s, outsider := serveBesideFakePeer(t, "--lan", "--lan-name", "Studio", "--token", "open-sesame-sesame")
	_, port, _ := net.SplitHostPort(s.address())

	packet := outsider.receive()
	id := fmt.Sprint(packet["id"])
	expect(t, "all that is announced", fmt.Sprint(packet), "map[id:"+id+" monorail:1 name:Studio port:"+port+"]")

	outsider.announce(`{"monorail":1,"id":"guest","name":"Guest","port":81}`)
	s.watchList("open-sesame-sesame")("Guest")

	for _, secret := range []string{"", id, "Studio", "guest"} {
		for _, path := range []string{"/", "/api/layouts", "/api/live", "/signin?token=" + id, "/signin?link=" + id} {
			status, reply := s.send("GET", path, "", func(r *http.Request) { r.Header.Set("Authorization", "Bearer "+secret) })
			expect(t, path+" with "+secret, status, 401)
			expect(t, path+" tells who is heard", strings.Contains(reply, "Guest"), false)
		}
	}
}

func TestAServerThatStopsSaysGoodbye(t *testing.T) {
	s, outsider := serveBesideFakePeer(t, "--lan")
	expect(t, "exit", s.stop(), 0)

	first := outsider.receive()
	last := first
	for last["leaving"] != true {
		last = outsider.receive()
	}
	expect(t, "the id of the goodbye", fmt.Sprint(last["id"]), fmt.Sprint(first["id"]))
	expect(t, "the first packet is a goodbye", first["leaving"] == true, false)
}

func TestTheStartSaysWhoCanFindTheServer(t *testing.T) {
	for _, row := range []struct {
		flags lanFlags
		host  net.IP
		want  string
	}{
		{lanFlags{}, net.IPv6unspecified, ""},
		{lanFlags{LANName: "Studio"}, net.IPv6unspecified, `level=WARN msg="--lan-name, --lan-listen and --lan-to do nothing without --lan"` + "\n"},
		{lanFlags{LAN: true, LANName: "Studio"}, net.IPv6unspecified, "Announced on this network as \"Studio\"\n"},
		{lanFlags{LAN: true}, net.IPv4(127, 0, 0, 1), "Listing the servers on this network\n" +
			`level=WARN msg="other computers do not list this server, since it listens only on loopback" ` +
			`remedy="--listen 0.0.0.0:81"` + "\n"},
	} {
		// No server is started.
		options, err := row.flags.lanOptions(&net.TCPAddr{IP: row.host, Port: 81})
		must(t, err)
		var printed strings.Builder
		row.flags.describeLAN(options, &printed, logFlags{}.logger(&printed))
		expect(t, "what is printed", regexp.MustCompile(`time=\S+ `).ReplaceAllString(printed.String(), ""), row.want)
	}
}

func TestABadLANAddressIsRefusedByName(t *testing.T) {
	const (
		badListen = "--lan-listen: needs an IPv4 address and a port, or :PORT for every address, not "
		badTo     = "--lan-to: needs an IPv4 address and a port, such as 192.168.1.20:28470, not "
	)
	for _, row := range []struct {
		flags lanFlags
		want  string
	}{
		{lanFlags{LANListen: "28470"}, badListen + `"28470"`},
		{lanFlags{LANListen: ":0"}, badListen + `":0"`},
		{lanFlags{LANTo: []string{"127.0.0.1:1", "127.0.0.1"}}, badTo + `"127.0.0.1"`},
		{lanFlags{LANTo: []string{":28470"}}, badTo + `":28470"`},
		{lanFlags{LANTo: []string{"studio:28470"}}, badTo + `"studio:28470"`},
		{lanFlags{LANTo: []string{"[::1]:28470"}}, badTo + `"[::1]:28470"`},
	} {
		row.flags.LAN = true
		_, err := row.flags.lanOptions(&net.TCPAddr{IP: net.IPv4zero, Port: 81})
		expect(t, "the error", fmt.Sprint(err), row.want)
	}

	_, err := lanFlags{LAN: true}.lanOptions(&net.TCPAddr{IP: net.IPv6loopback, Port: 81})
	expect(t, "the error", fmt.Sprint(err), "--lan: works over IPv4, so --listen needs such an address, not [::1]:81")
}

func TestATakenLANPortExits1WithOneLine(t *testing.T) {
	taken := udpSocket(t).LocalAddr().String()
	got := monorail(t, "", "--listen", anyPort, "--data", t.TempDir(), "--lan", "--lan-listen", taken, "--lan-to", taken)
	expect(t, "outcome", got, outcome{Exit: 1, Stderr: "UDP " + taken + " is in use; choose another with --lan-listen\n"})
}

package server

import (
	"context"
	"net"
	"net/http"
	"strings"
	"testing/synctest"

	"github.com/coder/websocket"

	"github.com/monorail/monorail/server/internal/expect"
)

// dial opens the test line's socket, and returns it unless it was refused.
func (a *app) dial(query string, sent headers) (socket *websocket.Conn, status int) {
	a.t.Helper()
	return a.dialRoute("GET /api/layouts/{id}/live"+query, sent)
}

func (a *app) dialRoute(line string, sent headers) (socket *websocket.Conn, status int) {
	a.t.Helper()
	return a.dialOver(a.connect(), line, sent)
}

func (a *app) dialOver(connection net.Conn, line string, sent headers) (socket *websocket.Conn, status int) {
	a.t.Helper()
	request := a.request(line, "", sent)
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		return connection, nil
	}}
	options := &websocket.DialOptions{
		HTTPClient: &http.Client{Transport: transport}, HTTPHeader: request.Header, Host: request.Host,
	}
	address := "ws://localhost" + request.RequestURI
	socket, response, err := websocket.Dial(a.t.Context(), address, options) //nolint:bodyclose // Dial closes it.
	if response == nil {
		a.t.Fatal(err)
	}
	if socket != nil {
		socket.SetReadLimit(-1)
		a.t.Cleanup(func() { _ = socket.CloseNow() })
	}
	return socket, response.StatusCode
}

// client reads its socket all the time, as a browser does.
type client struct {
	app      *app
	socket   *websocket.Conn
	messages chan string
	ended    chan error
	snapshot string
}

// join connects, and takes the snapshot.
func (a *app) join(query string) *client {
	a.t.Helper()
	return a.joinRoute("GET /api/layouts/{id}/live"+query, nil)
}

func (a *app) joinRoute(line string, sent headers) *client {
	a.t.Helper()
	socket, status := a.dialRoute(line, sent)
	if socket == nil {
		a.t.Fatalf("the socket was refused with %d", status)
	}

	c := &client{app: a, socket: socket, messages: make(chan string, 1000), ended: make(chan error, 1)}
	go c.read()
	c.snapshot = c.next()
	return c
}

func (c *client) read() {
	for {
		_, data, err := c.socket.Read(context.Background())
		if err != nil {
			c.ended <- err
			return
		}
		c.messages <- string(data)
	}
}

func (c *client) send(text string) {
	c.app.t.Helper()
	expect.NoError(c.app.t, c.socket.Write(c.app.t.Context(), websocket.MessageText, []byte(text)))
}

func (c *client) waiting() int {
	synctest.Wait()
	return len(c.messages)
}

func (c *client) next() string {
	c.app.t.Helper()
	if c.waiting() == 0 {
		c.app.t.Fatal("no message is waiting")
	}
	return <-c.messages
}

// drain takes every waiting message.
func (c *client) drain() string {
	var all strings.Builder
	for range c.waiting() {
		all.WriteString(<-c.messages)
	}
	return all.String()
}

// closeStatus is 0 while the socket is open.
func (c *client) closeStatus() websocket.StatusCode {
	synctest.Wait()
	select {
	case err := <-c.ended:
		return websocket.CloseStatus(err)
	default:
		return 0
	}
}

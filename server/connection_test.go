package server

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/monorail/monorail/server/internal/expect"
)

// pipeListener accepts one connection in memory, since a fake clock cannot wait on a real one.
type pipeListener struct {
	connection chan net.Conn
	close      func()
}

func newPipeListener() (*pipeListener, net.Conn) {
	serverEnd, clientEnd := net.Pipe()
	connection := make(chan net.Conn, 1)
	connection <- serverEnd
	return &pipeListener{connection: connection, close: sync.OnceFunc(func() { close(connection) })}, clientEnd
}

func (l *pipeListener) Accept() (net.Conn, error) {
	if connection, open := <-l.connection; open {
		return connection, nil
	}
	return nil, net.ErrClosed
}

func (l *pipeListener) Close() error {
	l.close()
	return nil
}

func (l *pipeListener) Addr() net.Addr {
	return &net.TCPAddr{}
}

// connect returns the client's end of a new connection to the server.
func (a *app) connect() net.Conn {
	listener, connection := newPipeListener()
	defer listener.Close()
	a.t.Cleanup(func() { _ = connection.Close() })
	go http.Serve(listener, a.server) //nolint:errcheck // It ends when the listener is closed.
	return connection
}

// startRequest sends a request's head, with one more header or none, and leaves the body to the caller.
func (a *app) startRequest(line string, size int, header string) net.Conn {
	const head = "%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n%s"
	connection := a.connect()
	lines := fmt.Sprintf(head, strings.ReplaceAll(line, "{id}", a.id), size, header)
	fmt.Fprint(connection, strings.TrimSpace(lines), "\r\n\r\n")
	return connection
}

// answerFrom reads a reply to its end.
func answerFrom(t *testing.T, connection net.Conn) *httptest.ResponseRecorder {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	expect.NoError(t, err)
	defer response.Body.Close()

	answer := httptest.NewRecorder()
	answer.WriteHeader(response.StatusCode)
	_, err = io.Copy(answer, response.Body)
	expect.NoError(t, err)
	return answer
}

//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"
)

// process is a server that signals can reach: this test binary, run as the program.
type process struct {
	testServer
	command *exec.Cmd
	log     strings.Builder
	// wait returns the exit code, which is -1 after a kill.
	wait func() int
}

func programAt(t *testing.T, path string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), path, arguments...)
	command.Env = append(os.Environ(), asProgram+"=1")
	return command
}

func spawn(t *testing.T, folder string, flags ...string) *process {
	t.Helper()
	p := &process{testServer: testServer{t: t}}
	p.command = programAt(t, os.Args[0], append([]string{"--listen", anyPort, "--data", folder}, flags...)...)
	p.command.Stderr = &p.log
	printed, err := p.command.StdoutPipe()
	must(t, err)
	must(t, p.command.Start())

	p.wait = sync.OnceValue(func() int {
		_ = p.command.Wait() // The exit code says it all.
		return p.command.ProcessState.ExitCode()
	})
	t.Cleanup(func() { p.wait() }) // The test's context has killed it by then.

	if !p.readBanner(bufio.NewScanner(printed)) {
		t.Fatalf("the server exited with %d:\n%s", p.wait(), &p.log)
	}
	return p
}

// createShuttle returns the path of a new layout.
func (s *testServer) createShuttle() string {
	s.t.Helper()
	file, err := os.ReadFile(shuttle)
	must(s.t, err)
	var created struct{ ID string }
	_, reply := s.send("POST", "/api/layouts", string(file))
	must(s.t, json.Unmarshal([]byte(reply), &created))
	return "/api/layouts/" + created.ID
}

// message has the members of a socket's messages that these tests look at.
type message struct {
	Type          string
	Revision, Seq int
	Layout        struct{ Blocks []struct{ ID string } }
}

// connect opens a socket, and takes its snapshot.
func (s *testServer) connect(path string) (*websocket.Conn, message) {
	s.t.Helper()
	socket, _, err := websocket.Dial(s.t.Context(), s.url+path, nil) //nolint:bodyclose // Dial closes it.
	must(s.t, err)
	s.t.Cleanup(func() { _ = socket.CloseNow() })
	socket.SetReadLimit(-1)

	snapshot, err := next(s.t, socket, "snapshot")
	must(s.t, err)
	return socket, snapshot
}

// next passes over the messages of other types.
func next(t *testing.T, socket *websocket.Conn, wanted string) (got message, err error) {
	for err == nil && got.Type != wanted {
		var data []byte
		if _, data, err = socket.Read(t.Context()); err == nil {
			got = message{}
			err = json.Unmarshal(data, &got)
		}
	}
	return got, err
}

func write(t *testing.T, socket *websocket.Conn, text string) error {
	return socket.Write(t.Context(), websocket.MessageText, []byte(text))
}

//go:build unix

package main

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// addBlock is an edit that leaves a trace of its number.
func addBlock(seq int) string {
	const edit = `{"type":"edit","seq":%d,"ops":[{"op":"create","kind":"block","id":"%d","fields":{"name":"B","position":[0,0,0]}}]}`
	return fmt.Sprintf(edit, seq, seq)
}

// stream sends edits from a number on, until the socket closes. It returns a function that waits for that.
func stream(t *testing.T, socket *websocket.Conn, from int) (wait func()) {
	var sender sync.WaitGroup
	sender.Go(func() {
		seq := from
		for write(t, socket, addBlock(seq)) == nil {
			seq++
		}
	})
	return sender.Wait
}

// lastAck reads until the socket closes, and calls meanwhile after some answers.
func lastAck(t *testing.T, socket *websocket.Conn, answers int, meanwhile func()) (seq int, closed error) {
	for {
		ack, err := next(t, socket, "ack")
		if err != nil {
			return seq, err
		}
		seq = ack.Seq
		if answers--; answers == 0 {
			meanwhile()
		}
	}
}

func expectEveryEdit(t *testing.T, snapshot message, acknowledged int) {
	t.Helper()
	if snapshot.Seq < acknowledged {
		t.Fatalf("edit %d was acknowledged, but the server has only %d", acknowledged, snapshot.Seq)
	}
	// An edit that was not answered is there whole, or not at all.
	expect(t, "revision", snapshot.Revision, snapshot.Seq)
	expect(t, "blocks", len(snapshot.Layout.Blocks), snapshot.Seq)
	for i, block := range snapshot.Layout.Blocks {
		if block.ID != fmt.Sprint(i+1) {
			t.Fatalf("block %d is that of edit %s", i+1, block.ID)
		}
	}
}

func TestFiftyKillsUnderAStreamOfEditsLoseNoneThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	server := spawn(t, folder)
	path, acknowledged := server.createShuttle()+"/live?client=tab", 0

	for range 50 {
		socket, snapshot := server.connect(path)
		expectEveryEdit(t, snapshot, acknowledged)

		// The kill comes a little after some answer, so that it falls on any part of a commit.
		delay, victim := time.Duration(random.IntN(3000))*time.Microsecond, server.command.Process
		wait := stream(t, socket, snapshot.Seq+1)
		acknowledged, _ = lastAck(t, socket, 1+random.IntN(5), func() { time.AfterFunc(delay, func() { _ = victim.Kill() }) })
		wait()
		expect(t, "exit", server.wait(), -1)
		server = spawn(t, folder)
	}
	_, snapshot := server.connect(path)
	expectEveryEdit(t, snapshot, max(acknowledged, 50))

	database, err := sql.Open("sqlite", filepath.Join(folder, "monorail.db"))
	must(t, err)
	defer database.Close()
	var verdict string
	must(t, database.QueryRow(`PRAGMA integrity_check`).Scan(&verdict))
	expect(t, "the integrity check", verdict, "ok")
}

func TestSIGTERMAndSIGHUPCloseSocketsCleanlyAndKeepEveryEdit(t *testing.T) {
	t.Parallel()
	expectCleanStop(t, syscall.SIGTERM)
	// A child inherits the ignoring of a signal, if these tests were themselves started with nohup.
	if !signal.Ignored(syscall.SIGHUP) {
		expectCleanStop(t, syscall.SIGHUP)
	}
}

func expectCleanStop(t *testing.T, stop os.Signal) {
	folder := t.TempDir()
	server := spawn(t, folder, "--log-format", "json")
	path := server.createShuttle() + "/live?client=tab"
	listener, _ := server.connect(strings.TrimSuffix(path, "?client=tab"))
	editor, _ := server.connect(path)

	var heard sync.WaitGroup
	heard.Go(func() {
		_, err := next(t, listener, "nothing")
		expect(t, "a listener's close status", websocket.CloseStatus(err), websocket.StatusGoingAway)
	})
	for seq := range 20 {
		must(t, write(t, editor, addBlock(seq+1)))
	}
	acknowledged, err := lastAck(t, editor, 3, func() { must(t, server.command.Process.Signal(stop)) })
	expect(t, "an editor's close status", websocket.CloseStatus(err), websocket.StatusGoingAway)
	expect(t, "exit", server.wait(), 0)
	heard.Wait()

	var events []string
	for line := range strings.Lines(server.log.String()) {
		var entry struct{ Msg string }
		must(t, json.Unmarshal([]byte(line), &entry))
		events = append(events, entry.Msg)
	}
	expect(t, "the log", events, []string{"server started", "layout opened", "layout closed", "server stopped"})

	// The database's own file is then all that there is to copy.
	database, err := os.ReadFile(filepath.Join(folder, "monorail.db"))
	must(t, err)
	copied := t.TempDir()
	must(t, os.WriteFile(filepath.Join(copied, "monorail.db"), database, 0o600))
	_, snapshot := spawn(t, copied).connect(path)
	expectEveryEdit(t, snapshot, acknowledged)
}

// The socket's buffers are the system's own here, where the server's other tests have a pipe.
func TestAViewerThatStopsReadingAndAFloodHoldUpNobody(t *testing.T) {
	t.Parallel()
	server := spawn(t, t.TempDir())
	path := server.createShuttle()
	server.connect(path + "/live?frames=120")
	honest, _ := server.connect(path + "/live")

	flooder, _ := server.connect(path + "/live")
	var flood sync.WaitGroup
	flood.Go(func() {
		for err := error(nil); err == nil; {
			err = errors.Join(write(t, flooder, `{"type":"restart"}`), write(t, flooder, `nonsense`))
		}
	})
	defer flood.Wait()
	defer flooder.CloseNow() //nolint:errcheck // The server may have closed it.

	// Each change carries some 30 KB, so together they are more than the buffers hold.
	const edit = `{"type":"edit","seq":%d,"ops":[{"op":"set","kind":"train","id":"red","fields":{"properties":{"filler":%q}}}]}`
	for seq := 1; seq <= 200; seq++ {
		must(t, write(t, honest, fmt.Sprintf(edit, seq, strings.Repeat(fmt.Sprintf("%05d", seq), 3000))))
		ack, err := next(t, honest, "ack")
		must(t, err)
		expect(t, "revision", ack.Revision, seq)
	}
}

func TestAReadOnlyFolderOrDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	// Root may write anywhere, so it runs a copy of the program as nobody, in a folder that anyone can reach.
	reachable, err := os.MkdirTemp("", "monorail-")
	must(t, err)
	defer os.RemoveAll(reachable)
	must(t, os.Chmod(reachable, 0o755))
	self, err := os.ReadFile(os.Args[0])
	must(t, err)
	copied := filepath.Join(reachable, "monorail")

	// A child that another test forks meanwhile would hold the copy open for writing, and it could then not be run.
	syscall.ForkLock.RLock()
	err = os.WriteFile(copied, self, 0o755)
	syscall.ForkLock.RUnlock()
	must(t, err)

	folder := filepath.Join(reachable, "data")
	database := filepath.Join(folder, "monorail.db")
	expect(t, "exit of the first server", serve(t, "--listen", anyPort, "--data", folder).stop(), 0)
	before, err := os.ReadFile(database)
	must(t, err)
	must(t, os.Chmod(filepath.Join(folder, "monorail.lock"), 0o666))

	for _, row := range []struct {
		blamed               string
		ofFolder, ofDatabase fs.FileMode
	}{{folder, 0o555, 0o666}, {database, 0o777, 0o444}} {
		must(t, os.Chmod(database, row.ofDatabase))
		must(t, os.Chmod(folder, row.ofFolder))
		command := programAt(t, copied, "--listen", anyPort, "--data", folder)
		if os.Geteuid() == 0 {
			const nobody = 65534
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}

		output, _ := command.CombinedOutput()
		want := "cannot write to " + row.blamed + " (permission denied); give this user the right to, or name another folder with --data\n"
		expect(t, "outcome", outcome{Exit: command.ProcessState.ExitCode(), Stderr: string(output)}, outcome{Exit: 1, Stderr: want})
	}

	after, err := os.ReadFile(database)
	must(t, err)
	expect(t, "the database is as it was", string(after) == string(before), true)
}

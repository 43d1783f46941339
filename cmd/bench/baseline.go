package main

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

// echoVariable is the variable that makes this program the other end of a round trip.
const echoVariable = "BENCH_AS_ECHO"

// baseline is the lowest possible cost of a durable edit: one row on disk, and a message to another process and back.
type baseline struct {
	database *sql.DB
	echo     *exec.Cmd
	line     net.Conn
}

// openBaseline puts its database in a server's folder, and sets it up as the server does its own.
func openBaseline(ctx context.Context, folder string) (_ *baseline, err error) {
	b := &baseline{}
	defer func() {
		if err != nil {
			b.close()
		}
	}()

	const settings = "?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)"
	if b.database, err = sql.Open("sqlite", filepath.Join(folder, "bare.db")+settings); err != nil {
		return nil, err
	}
	if _, err := b.database.ExecContext(ctx, `CREATE TABLE edits (edit BLOB)`); err != nil {
		return nil, err
	}

	echo := exec.CommandContext(ctx, os.Args[0])
	echo.Env = append(os.Environ(), echoVariable+"=1")
	printed, err := echo.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := echo.Start(); err != nil {
		return nil, err
	}
	b.echo = echo
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		return nil, err
	}
	b.line, err = new(net.Dialer).DialContext(ctx, "tcp", strings.TrimSpace(address))
	return b, err
}

func (b *baseline) commit(ctx context.Context, edit []byte) error {
	_, err := b.database.ExecContext(context.WithoutCancel(ctx), `INSERT INTO edits VALUES (?)`, edit)
	return err
}

func (b *baseline) roundTrip(message []byte) error {
	if _, err := b.line.Write(message); err != nil {
		return err
	}
	_, err := io.ReadFull(b.line, make([]byte, len(message)))
	return err
}

// close ignores errors, because the baseline's data is thrown away.
func (b *baseline) close() {
	if b.line != nil {
		_ = b.line.Close()
	}
	if b.echo != nil {
		_ = b.echo.Process.Kill()
		_ = b.echo.Wait()
	}
	if b.database != nil {
		_ = b.database.Close()
	}
}

// serveEcho prints its address, and sends back all that its one client sends.
func serveEcho() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	client, err := listener.Accept()
	if err != nil {
		return err
	}
	_, err = io.Copy(client, bufio.NewReader(client))
	return errors.Join(err, client.Close())
}

package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"syscall"

	"github.com/monorail/monorail/editor/fault"
)

// address is the flag that says where the server is.
type address struct {
	Listen string `env:"MONORAIL_LISTEN" default:"127.0.0.1:8080" help:"The address that the server listens on."`
}

func (a address) listen(ctx context.Context) (net.Listener, error) {
	if _, err := net.ResolveTCPAddr("tcp", a.Listen); err != nil {
		return nil, fault.Invalid.At("--listen", "needs HOST:PORT, such as 127.0.0.1:8080 (%v)", err)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", a.Listen)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is in use, perhaps by another Monorail; choose another address with --listen", a.Listen)
	}
	return listener, err
}

// localURL is where a program on this machine reaches an address that a server listens on.
func localURL(hostAndPort string) string {
	host, port, _ := net.SplitHostPort(hostAndPort)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}

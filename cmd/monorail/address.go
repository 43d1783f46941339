package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"syscall"

	"github.com/monorail/monorail/editor/fault"
)

// address is the flag that says where the server is.
type address struct {
	Listen string `env:"MONORAIL_LISTEN" default:"127.0.0.1:8080" help:"The address that the server listens on."`
}

// check insists on a port: package net takes an empty address for every interface.
func (a address) check() error {
	_, port, _ := net.SplitHostPort(a.Listen)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return fault.Invalid.At("--listen", "needs HOST:PORT, such as 127.0.0.1:8080, not %q", a.Listen)
	}
	return nil
}

func (a address) listen(ctx context.Context) (net.Listener, error) {
	if err := a.check(); err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", a.Listen)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is in use, perhaps by another Monorail; choose another with --listen", a.Listen)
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

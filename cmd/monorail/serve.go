package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/monorail/monorail/server"
	"github.com/monorail/monorail/web"
)

const (
	headerTimeout = 10 * time.Second
	idleTimeout   = 2 * time.Minute
	// shutdownGrace is how long requests in progress have to finish.
	shutdownGrace = 3 * time.Second
)

type serveCommand struct {
	address
	Data  string   `env:"MONORAIL_DATA" placeholder:"DIR" help:"The data folder. The default is in the user's own."`
	Token string   `env:"MONORAIL_TOKEN" help:"A token that every request must have. Beyond loopback, one is made if none is given."`
	Host  []string `env:"MONORAIL_HOST" placeholder:"NAME" help:"A further name by which the server is reached, such as a proxy's."`
}

func (c *serveCommand) Run(p *program) error {
	listener, err := c.listen(p.ctx)
	if err != nil {
		return err
	}
	defer listener.Close()

	options, err := c.options(p, listener)
	if err != nil {
		return err
	}
	handler, err := server.Open(p.ctx, options)
	if err != nil {
		return err
	}

	address := localURL(listener.Addr().String())
	fmt.Fprintf(p.stdout, "Monorail is running at %s\n", address)
	if options.Token != c.Token {
		fmt.Fprintf(p.stdout, "Sign in with %s/signin?token=%s\n", address, options.Token)
	}
	fmt.Fprintf(p.stdout, "Layouts are kept in %s\n", options.DataFolder)

	return errors.Join(serveUntilDone(p.ctx, listener, handler), handler.Close())
}

func (c *serveCommand) options(p *program, listener net.Listener) (server.Options, error) {
	options := server.Options{DataFolder: c.Data, Token: c.Token, Hosts: c.Host, Log: slog.New(slog.NewTextHandler(p.stderr, nil))}
	if bound, ok := listener.Addr().(*net.TCPAddr); ok && !bound.IP.IsLoopback() {
		options.BeyondLoopback = true
		if options.Token == "" {
			options.Token = rand.Text()
		}
		if machine, err := os.Hostname(); err == nil {
			options.Hosts = append(options.Hosts, machine)
		}
	}

	var err error
	if options.DataFolder == "" {
		if options.DataFolder, err = defaultDataFolder(); err != nil {
			return options, fmt.Errorf("there is no default data folder (%w); name one with --data", err)
		}
	}
	options.Client, err = web.Client(p.ctx, p.stderr)
	return options, err
}

func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler) error {
	httpServer := &http.Server{Handler: handler, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		return httpServer.Close()
	}
	return nil
}

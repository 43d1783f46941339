package main

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

const healthTimeout = 3 * time.Second

// healthCommand exists because the container image has no other program to ask with.
type healthCommand struct {
	address
}

func (c *healthCommand) Run(p *program) error {
	if err := c.check(); err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(p.ctx, healthTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, localURL(c.Listen)+"/healthz", nil)
	if err != nil {
		return err
	}

	// The default client would ask through HTTP_PROXY, which containers often have set.
	direct := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := direct.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return nil
}

package server

import (
	"context"
	"net/http"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/server/internal/limit"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/store"
)

func (s *Server) health(_ http.ResponseWriter, r *http.Request) (any, error) {
	return map[string]string{"status": "ok"}, s.store.Check(r.Context())
}

func listing(list func(context.Context) ([]store.Summary, error)) func(http.ResponseWriter, *http.Request) (any, error) {
	type entry struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
	return func(_ http.ResponseWriter, r *http.Request) (any, error) {
		summaries, err := list(r.Context())
		if err != nil {
			return nil, err
		}
		entries := make([]entry, len(summaries))
		for i, summary := range summaries {
			entries[i] = entry{ID: summary.ID, Name: summary.Name}
		}
		return map[string]any{"layouts": entries}, nil
	}
}

// describeLayout also tells a browser why its socket was refused, which the handshake does not.
func (s *Server) describeLayout(_ http.ResponseWriter, r *http.Request) (any, error) {
	name, err := s.layoutName(r)
	return map[string]any{"id": layoutID(r), "name": name, "role": roleOf(r)}, err
}

func (s *Server) deleteLayout(_ http.ResponseWriter, r *http.Request) (any, error) {
	return nil, s.delete(r.Context(), layoutID(r))
}

func (s *Server) runCommand(w http.ResponseWriter, r *http.Request) (any, error) {
	body, err := readBody(w, r, limit.MaxCommandSize)
	if err != nil {
		return nil, err
	}
	command, err := editor.ParseCommand(body)
	if err != nil {
		return nil, err
	}
	return s.execute(r, command)
}

// execute runs a command in the room of the request's layout.
func (s *Server) execute(r *http.Request, command editor.Command) (protocol.Reply, error) {
	leave, err := s.limits.Commands.Enter(r, layoutID(r))
	if err != nil {
		return protocol.Reply{}, err
	}
	defer leave()
	return s.hub.Execute(layoutID(r), command, roleOf(r))
}

package server

import (
	"context"
	"net/http"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/server/internal/limit"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/store"
)

func (s *Server) health(w http.ResponseWriter, r *http.Request) error {
	if err := s.store.Check(r.Context()); err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
	return nil
}

func listing(list func(context.Context) ([]store.Summary, error)) func(http.ResponseWriter, *http.Request) error {
	type entry struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
	return func(w http.ResponseWriter, r *http.Request) error {
		summaries, err := list(r.Context())
		if err != nil {
			return err
		}
		entries := make([]entry, len(summaries))
		for i, summary := range summaries {
			entries[i] = entry{ID: summary.ID, Name: summary.Name}
		}
		writeJSON(w, http.StatusOK, map[string]any{"layouts": entries})
		return nil
	}
}

// describeLayout also tells a browser why its socket was refused, which the handshake does not.
func (s *Server) describeLayout(w http.ResponseWriter, r *http.Request) error {
	name, err := s.layoutName(r)
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, map[string]any{"id": layoutID(r), "name": name, "role": roleOf(r)})
	return nil
}

func (s *Server) deleteLayout(w http.ResponseWriter, r *http.Request) error {
	if err := s.delete(r.Context(), layoutID(r)); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s *Server) runCommand(w http.ResponseWriter, r *http.Request) error {
	body, err := readBody(w, r, limit.MaxCommandSize)
	if err != nil {
		return err
	}
	command, err := editor.ParseCommand(body)
	if err != nil {
		return err
	}
	reply, err := s.execute(r, command)
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, reply)
	return nil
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

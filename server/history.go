package server

import (
	"math"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/server/internal/protocol"
	"github.com/monorail/monorail/server/internal/store"
)

func (s *Server) listHistory(_ http.ResponseWriter, r *http.Request) (_ any, err error) {
	given := r.URL.Query()
	query := store.HistoryQuery{Before: math.MaxInt64, NamedOnly: given.Has("named")}
	if given.Has("before") {
		if query.Before, err = parseRevision("before", given.Get("before")); err != nil {
			return nil, err
		}
	}

	history, err := s.store.History(r.Context(), layoutID(r), query)
	if err != nil {
		return nil, err
	}
	page := protocol.History{Moments: make([]protocol.Moment, len(history.Moments)), More: history.More}
	for i, moment := range history.Moments {
		page.Moments[i] = protocol.Moment(moment)
	}
	return page, nil
}

func (s *Server) showMoment(w http.ResponseWriter, r *http.Request) error {
	return s.runJob(w, r, func() (interchange.File, error) {
		past, err := s.load(r)
		if err != nil {
			return nil, err
		}
		return jsonReply(w, map[string]any{"layout": past}), nil
	})
}

func (s *Server) copyMoment(w http.ResponseWriter, r *http.Request) (any, error) {
	past, err := s.load(r)
	if err != nil {
		return nil, err
	}
	id, err := s.createCopy(r.Context(), past, layoutID(r))
	if err != nil {
		return nil, err
	}
	w.Header().Set("Location", editorPath(id))
	return map[string]string{"id": id, "name": past.Name}, nil
}

// load returns the request's layout: as it was at the revision in its route, or else as it is.
func (s *Server) load(r *http.Request) (*layout.Layout, error) {
	given := chi.URLParam(r, "revision")
	if given == "" {
		present, _, err := s.store.Load(r.Context(), layoutID(r))
		return present, err
	}
	revision, err := parseRevision("revision", given)
	if err != nil {
		return nil, err
	}
	return s.store.LoadMoment(r.Context(), layoutID(r), revision)
}

func parseRevision(place, text string) (int64, error) {
	revision, err := strconv.ParseInt(text, 10, 64)
	if err != nil || revision < 0 {
		return 0, fault.Invalid.At(place, "needs a whole number from 0, not %.40q", text)
	}
	return revision, nil
}

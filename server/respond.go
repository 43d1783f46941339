package server

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/web"
)

var statusOf = map[fault.Code]int{
	fault.Invalid:      http.StatusBadRequest,
	fault.Unauthorized: http.StatusUnauthorized,
	fault.Forbidden:    http.StatusForbidden,
	fault.Missing:      http.StatusNotFound,
	fault.NotNow:       http.StatusConflict,
	fault.TooLarge:     http.StatusRequestEntityTooLarge,
	fault.NotSaved:     http.StatusServiceUnavailable,
	fault.Internal:     http.StatusInternalServerError,
}

// handle is the one place where an error becomes a response: a page for a
// person who was navigating, and JSON for everyone else.
func (s *Server) handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := handler(w, r)
		if err == nil || r.Context().Err() != nil {
			return
		}

		problem := fault.From(err)
		status := statusOf[problem.Code]
		if status >= http.StatusInternalServerError {
			s.log.Error("request failed", "method", r.Method, "path", r.URL.Path, "error", err)
		}
		if problem.Code == fault.Unauthorized {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}

		switch {
		case !wantsPage(r) || problem.Code == fault.Forbidden:
			writeJSON(w, status, map[string]any{"error": problem})
		case problem.Code == fault.Unauthorized:
			writePage(w, r, status, web.SignInPage(web.SignIn{Assets: s.assets.prefix, Refused: r.URL.Path == "/signin"}))
		default:
			writePage(w, r, status, web.ProblemPage(web.Problem{Assets: s.assets.prefix, Message: problem.Message}))
		}
	}
}

func wantsPage(r *http.Request) bool {
	return !strings.HasPrefix(r.URL.Path, "/api/") && strings.Contains(r.Header.Get("Accept"), "text/html")
}

// writeJSON and writePage ignore a failed write: it means that the client has gone.
func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func writePage(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = page.Render(r.Context(), w)
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	tooLarge := fault.TooLarge.Errorf("the request may have at most %d MiB", limit>>20)
	if r.ContentLength > limit {
		return nil, tooLarge
	}

	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	}
	if err != nil {
		return nil, fault.Invalid.Errorf("the request could not be read: %v", err)
	}
	return body, nil
}

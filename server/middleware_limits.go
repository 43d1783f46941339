package server

import (
	"io"
	"net/http"
)

// limitRequests bounds the requests in progress. Sockets are counted separately.
func (s *Server) limitRequests(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if err := s.limits.Requests.Take(1); err != nil {
			return err
		}
		defer s.limits.Requests.Release(1)
		next.ServeHTTP(w, r)
		return nil
	})
}

// limitBodyMemory is for a route that keeps its body in memory until it has answered.
func (s *Server) limitBodyMemory(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := s.limits.Input.NewReader(bodyWithIdleTimeout(w, r))
		defer body.Release()

		limited := r.WithContext(r.Context())
		limited.Body = io.NopCloser(body)
		next.ServeHTTP(w, limited)
	})
}

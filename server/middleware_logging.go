package server

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
)

// logRequests counts and logs each request. The log has its path and never its query, which may hold a token.
func (s *Server) logRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, reply := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(reply, r)
		took, status := time.Since(began), cmp.Or(reply.Status(), http.StatusOK)

		// A client can make up any number of methods and paths, and each would be a series of its own.
		method, route := r.Method, chi.RouteContext(r.Context()).RoutePattern()
		if route == "" {
			method, route = "other", "other"
		}
		s.metrics.Requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
		if status != http.StatusSwitchingProtocols {
			s.metrics.RequestSeconds.WithLabelValues(route).Observe(took.Seconds())
		}
		s.log.Debug("request", "method", r.Method, "path", r.URL.Path, "status", status,
			"bytes", reply.BytesWritten(), "seconds", took.Seconds(), "from", r.RemoteAddr)
	})
}

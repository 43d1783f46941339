package server

import (
	"io"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5/middleware"
)

// drainTimeout is how long the rest of a refused body may take to arrive.
const drainTimeout = 30 * time.Second

// drainBody sends a refusal at once, and then throws away what is left of the request's body.
//
// Closing a connection with bytes unread resets it. A client that sends all before it
// reads, as Python's do, would then see that reset and never the reason.
func drainBody(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength == 0 {
			next.ServeHTTP(w, r)
			return
		}
		body, reply := r.Body, middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(reply, r)
		if reply.Status() < http.StatusBadRequest {
			return
		}

		// Any error means that the client has gone, or has had its time.
		connection := http.NewResponseController(w)
		if connection.SetReadDeadline(time.Now().Add(drainTimeout)) == nil && connection.Flush() == nil {
			_, _ = io.Copy(io.Discard, body)
		}
	})
}

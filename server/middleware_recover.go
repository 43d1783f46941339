package server

import (
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
)

// recoverPanic answers a handler's panic like any other internal error.
func (s *Server) recoverPanic(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) (err error) {
		defer func() {
			cause := recover()
			if abort, ok := cause.(error); ok && errors.Is(abort, http.ErrAbortHandler) {
				panic(cause)
			}
			if cause != nil {
				s.metrics.Panics.Inc()
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		next.ServeHTTP(w, r)
		return nil
	})
}

package main

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestHealthPassesWithoutTheToken(t *testing.T) {
	s := serve(t, "--listen", anyPort, "--data", t.TempDir(), "--token", "open-sesame-sesame")
	expect(t, "outcome", monorail(t, "", "health", "--listen", s.address()), outcome{})
}

func TestHealthFailsWhenTheServerIsUnwell(t *testing.T) {
	unwell := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer unwell.Close()

	got := monorail(t, "", "health", "--listen", unwell.Listener.Addr().String())
	expect(t, "outcome", got, outcome{Exit: 1, Stderr: "the server answered 503 Service Unavailable\n"})
}

func TestAServerOnEveryInterfaceIsReachedByLoopback(t *testing.T) {
	for listen, want := range map[string]string{
		":8080":        "http://127.0.0.1:8080",
		"0.0.0.0:8080": "http://127.0.0.1:8080",
		"[::]:8080":    "http://127.0.0.1:8080",
		"[::1]:8080":   "http://[::1]:8080",
	} {
		expect(t, listen, localURL(listen), want)
	}
}

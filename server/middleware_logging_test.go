package server

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/server/internal/expect"
)

func TestMetricsCountWhatTheServerDoes(t *testing.T) {
	withApp(t, Options{Version: "v1.2.3"}, func(t *testing.T, a *app) {
		a.join("")
		a.command(editortest.Rename("One"))
		a.command(editortest.Rename("Two"))
		a.send(postCommand, `{"type":"derail"}`)
		a.send("GET /made/up", "")
		a.send("BREW /healthz", "")

		metrics := a.send("GET /metrics", "").Body.String()
		for _, line := range []string{
			`monorail_build_info{version="v1.2.3"} 1`,
			`monorail_rooms 1`,
			`monorail_sockets 1`,
			`monorail_commands_total{outcome="ok"} 2`,
			`monorail_commands_total{outcome="invalid"} 1`,
			`monorail_commands_total{outcome="not_saved"} 0`,
			`monorail_commit_duration_seconds_count 2`,
			`monorail_http_requests_total{method="POST",route="/api/layouts/{id}/commands",status="200"} 2`,
			`monorail_http_requests_total{method="other",route="other",status="404"} 1`,
			`monorail_http_requests_total{method="other",route="other",status="405"} 1`,
			`monorail_http_request_duration_seconds_count{route="/api/layouts/{id}/commands"} 3`,
		} {
			expectText(t, "the metrics", metrics, "\n"+line+"\n")
		}
	})
}

func TestEveryMetricIsDocumented(t *testing.T) {
	namesIn := func(text, pattern string) (names []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			names = append(names, match[1])
		}
		return slices.Sorted(slices.Values(names))
	}
	manual, err := os.ReadFile("../docs/operations.md")
	expect.NoError(t, err)

	withApp(t, Options{}, func(t *testing.T, a *app) {
		a.command(editortest.Rename("One"))
		served := namesIn(a.send("GET /metrics", "").Body.String(), `# TYPE (monorail_\w+)`)
		expect.Equal(t, "metrics", namesIn(string(manual), "(?m)^\\| `(monorail_\\w+)`"), served)
	})
}

func TestTheLogHasEachRequestAndNoSecret(t *testing.T) {
	var written bytes.Buffer
	log := slog.New(slog.NewJSONHandler(&written, &slog.HandlerOptions{Level: slog.LevelDebug}))
	withApp(t, Options{Token: "sesame", Log: log}, func(t *testing.T, a *app) {
		a.send("GET /signin?token=sesame", "")

		var entry struct {
			Msg, Method, Path string
			Status            int
		}
		expect.NoError(t, json.Unmarshal(written.Bytes(), &entry))
		expect.Equal(t, "entry", []any{entry.Msg, entry.Method, entry.Path, entry.Status}, []any{"request", "GET", "/signin", 303})
		expect.Equal(t, "the token is in it", strings.Contains(written.String(), "sesame"), false)
	})
}

func TestAPanicInAHandlerIsLoggedCountedAndAnswered(t *testing.T) {
	var written bytes.Buffer
	withApp(t, Options{Log: slog.New(slog.NewTextHandler(&written, nil))}, func(t *testing.T, a *app) {
		reply := httptest.NewRecorder()
		faulty := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic("a fault of the program") })
		a.server.recoverPanic(faulty).ServeHTTP(reply, a.request("GET /api/layouts", "", nil))

		expectError(t, "the reply", reply, 500, "something went wrong in the server; its log has the cause")
		expectText(t, "the log", written.String(), "panic: a fault of the program")
		expectText(t, "the metrics", a.send("GET /metrics", "").Body.String(), "\nmonorail_panics_total 1\n")
	})
}

func TestUploadsWithNoDatabaseAreWarnedOf(t *testing.T) {
	var log bytes.Buffer
	withApp(t, Options{Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn}))}, func(t *testing.T, a *app) {
		a.uploadBackdrop()
		a.restart()
		expect.Equal(t, "warnings of a new folder and a whole one", log.String(), "")

		expect.NoError(t, a.server.Close())
		expect.NoError(t, os.Remove(filepath.Join(a.options.DataFolder, "monorail.db")))
		a.open()
		expectText(t, "the log", log.String(), "had uploads but no database")
	})
}

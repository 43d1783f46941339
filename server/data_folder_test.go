package server

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/monorail/monorail/editor/editortest"
	"github.com/monorail/monorail/server/internal/expect"
)

func TestNothingIsAcknowledgedOnceTheDataFolderIsGoneOrReplaced(t *testing.T) {
	const refusal = "the data folder or its database was deleted, moved or replaced while the server ran; " +
		"put the right one in place, and start the server again"
	database := func(folder string) string { return filepath.Join(folder, "monorail.db") }

	for name, mishap := range map[string]func(folder, backup string) error{
		"deleted":          func(folder, _ string) error { return os.RemoveAll(folder) },
		"database deleted": func(folder, _ string) error { return os.Remove(database(folder)) },
		"log deleted":      func(folder, _ string) error { return os.Remove(database(folder) + "-wal") },
		"replaced":         func(folder, backup string) error { return errors.Join(os.RemoveAll(folder), os.Rename(backup, folder)) },
		"database copied over": func(folder, backup string) error {
			file, err := os.ReadFile(database(backup))
			// A copy is made long after the last checkpoint, but this test's clock is not the file system's.
			later := time.Now().AddDate(100, 0, 0)
			return errors.Join(err, os.WriteFile(database(folder), file, 0o600), os.Chtimes(database(folder), later, later))
		},
	} {
		withApp(t, Options{}, func(t *testing.T, a *app) {
			backup := filepath.Join(t.TempDir(), "backup")
			_, err := Backup(t.Context(), a.options.DataFolder, backup)
			expect.NoError(t, err)
			a.command(editortest.Rename("Since the backup"))
			tab := a.join("")
			elapse(5 * time.Second)
			expect.NoError(t, mishap(a.options.DataFolder, backup))

			expectError(t, name+": health", a.send("GET /healthz", ""), 503, refusal)
			expectError(t, name+": an edit", a.send(postCommand, editortest.Rename("Lost")), 503, refusal)
			expect.Equal(t, name+": an upload", a.send(postAsset, model).Code, 503)
			tab.send(editortest.Rename("Lost too"))
			expectText(t, name+": a tab's edit", tab.drain(), `"code":"not_saved"`)
			expect.Equal(t, name+": its close status", tab.closeStatus(), websocket.StatusTryAgainLater)

			if name == "deleted" || name == "replaced" {
				expectText(t, name+": the export that rescues it", a.send(getExport, "").Body.String(), "Since the backup")
			}
			if name == "replaced" || name == "database copied over" {
				a.restart()
				expect.Equal(t, name+": after a restart", a.names()[0], editortest.Document(t).Layout.Name)
			}
		})
	}
}

// purge deletes a layout for good.
func (a *app) purge(id string) {
	a.t.Helper()
	expect.Equal(a.t, "binning", a.send("DELETE /api/layouts/"+id, "").Code, 204)
	expect.Equal(a.t, "purging", a.browse("POST /layouts/"+id+"/purge", "").Code, 303)
}

// createFrom imports a file, and returns the new layout's id.
func (a *app) createFrom(file string) string {
	a.t.Helper()
	var created struct{ ID string }
	expect.NoError(a.t, json.Unmarshal(a.send("POST /api/layouts", file).Body.Bytes(), &created))
	return created.ID
}

func TestDeletingForGoodLeavesNoTextInTheDataFolder(t *testing.T) {
	withApp(t, Options{}, func(t *testing.T, a *app) {
		const secret = "Unannounced"
		filesWithIt := func() (names []string) {
			expect.NoError(t, filepath.WalkDir(a.options.DataFolder, func(path string, entry fs.DirEntry, _ error) error {
				if content, _ := os.ReadFile(path); strings.Contains(string(content), secret) {
					names = append(names, entry.Name())
				}
				return nil
			}))
			return names
		}

		for size := 1; size < 1000; size *= 2 {
			a.command(editortest.Set("station", "west", `{"properties":{"note":"`+strings.Repeat(secret, size)+`"}}`))
		}
		elapse(5 * time.Second)
		a.command(editortest.Rename(secret))
		expect.Equal(t, "files that have it at first", filesWithIt(), []string{"monorail.db", "monorail.db-wal"})

		a.purge(a.id)
		expect.Equal(t, "files that still have it", filesWithIt(), nil)
	})
}

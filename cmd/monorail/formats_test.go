package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// What is in testdata/format-1 was written by the first version of the format, and every later version must open it.
// Never write it again: a new format gets a folder of its own beside it.
const (
	// It sets every field, and its data folder began as an import of it.
	firstLayout = "testdata/format-1/layout.json"
	firstData   = "testdata/format-1/data"

	storedLayout = "/api/layouts/zxoc2xosvuqe"
	storedLink   = "UPPQ7Z6MY6FNNNN7SRZFDVAJNF"
	storedImage  = "4d4c931ad761e20b11f260a0d412bb86fdcb1c2dee03244440f2980e9eab03c3"
)

// expectAllOf lets a later version add members, but neither lose nor alter one.
func expectAllOf(t *testing.T, what, got, want string) {
	t.Helper()
	var gotValue, wantValue map[string]any
	must(t, json.Unmarshal([]byte(got), &gotValue))
	must(t, json.Unmarshal([]byte(want), &wantValue))
	delete(wantValue, "version")
	delete(wantValue, "baked") // It is worked out, not stored.
	if diff := cmp.Diff(wantValue, within(gotValue, wantValue)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// within drops the members of a JSON value that a model does not have.
func within(value, model any) any {
	object, _ := value.(map[string]any)
	list, _ := value.([]any)
	switch model := model.(type) {
	case map[string]any:
		kept := map[string]any{}
		for name := range model {
			kept[name] = within(object[name], model[name])
		}
		return kept
	case []any:
		for i := range min(len(list), len(model)) {
			list[i] = within(list[i], model[i])
		}
	}
	return value
}

func TestALayoutFileOfFormat1OpensWhole(t *testing.T) {
	file, err := os.ReadFile(firstLayout)
	must(t, err)

	got := monorail(t, "", "export", firstLayout)
	expect(t, "outcome", got, outcome{Stdout: got.Stdout})
	expectAllOf(t, "its export", got.Stdout, string(file))
}

func TestTheUpgradeFromFormat1FreesOnlyTheUploadsThatNothingUses(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(firstData)))
	unused := filepath.Join(folder, "uploads", strings.Repeat("0", 64))
	must(t, os.WriteFile(unused, []byte("of a layout that was deleted for good"), 0o600))

	// The server frees them in the background.
	server := serve(t, "--listen", anyPort, "--data", folder)
	for _, err := os.Stat(unused); err == nil; _, err = os.Stat(unused) {
		server.send("GET", "/healthz", "")
	}
	expect(t, "exit", server.stop(), 0)

	names := func(data string) (names []string) {
		entries, err := os.ReadDir(filepath.Join(data, "uploads"))
		must(t, err)
		for _, entry := range entries {
			if !entry.IsDir() {
				names = append(names, entry.Name())
			}
		}
		return names
	}
	expect(t, "uploads", names(folder), names(firstData))
}

func TestADataFolderOfFormat1OpensWhole(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(firstData)))
	server := serve(t, "--listen", anyPort, "--data", folder, "--token", "open-sesame-sesame")
	askAs := func(secret, method, path, body string) string {
		t.Helper()
		status, reply := server.send(method, path, body, func(r *http.Request) { r.Header.Set("Authorization", "Bearer "+secret) })
		expect(t, "status of "+path, status, http.StatusOK)
		return reply
	}
	get := func(path string) string { return askAs("open-sesame-sesame", "GET", path, "") }
	run := func(command string) string {
		return askAs("open-sesame-sesame", "POST", storedLayout+"/commands", command)
	}

	expectAllOf(t, "the list", get("/api/layouts"), `{"layouts":[{"name":"Edited"}]}`)
	expectAllOf(t, "the bin", get("/api/bin"), `{"layouts":[{"name":"Shuttle"}]}`)
	expectAllOf(t, "a share link", askAs(storedLink, "GET", storedLayout, ""), `{"role":"view"}`)
	expectAllOf(t, "the history", get(storedLayout+"/history"), `{"moments":[
		{"revision":5,"label":"Rename layout","authors":[{"name":"Heron"}]},
		{"revision":4,"action":"undo"},
		{"revision":3,"label":"Delete ring","records":4},
		{"revision":2,"name":"Approved"},
		{"revision":0}]}`)

	image, err := os.ReadFile(filepath.Join(firstData, "uploads", storedImage))
	must(t, err)
	expect(t, "an upload", get(storedLayout+"/assets/"+storedImage), string(image))

	file, err := os.ReadFile(firstLayout)
	must(t, err)
	expectAllOf(t, "its first moment", get(storedLayout+"/history/0/export"), string(file))
	expectAllOf(t, "the present", get(storedLayout+"/export"),
		`{"name":"Edited","tracks":[{"points":[{},{"position":[9000,800,1000]},{},{}]},{"id":"ring"}]}`)

	// The tab's last command is not run again, and its author's undo still goes back to the start.
	const undo = `{"type":"undo","author":"heron","client":"tab","seq":%d}`
	status, _ := server.send("POST", storedLayout+"/commands", fmt.Sprintf(undo, 5), func(r *http.Request) {
		r.Header.Set("Authorization", "Bearer open-sesame-sesame")
	})
	expect(t, "status of a command that is sent again", status, http.StatusConflict)
	expectAllOf(t, "an undo", run(fmt.Sprintf(undo, 6)), `{"message":"Undid Rename layout"}`)
	expectAllOf(t, "another", run(fmt.Sprintf(undo, 7)), `{"message":"Undid Move point"}`)
	expectAllOf(t, "the layout then", get(storedLayout+"/export"), string(file))
}

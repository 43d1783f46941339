package editor_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/internal/seeded"
	"github.com/monorail/monorail/editor/layout"
)

func TestMain(m *testing.M) {
	seeded.Run(m)
}

// straightLine runs along X, so that a distance on it is an X coordinate.
const straightLine = `{
	"format": "monorail-layout", "name": "Straight",
	"configs": [{"id": "c", "name": "Commuter", "wagons": [{"length": 900}, {"length": 700, "gap": 40}]}],
	"tracks": [{"id": "t", "points": [
		{"id": "p0", "position": [0, 0, 0]},
		{"id": "p1", "position": [10000, 0, 0]},
		{"id": "p2", "position": [20000, 0, 0]},
		{"id": "p3", "position": [30000, 0, 0]}
	]}],
	"stations": [{"id": "s", "name": "Market", "track": "t", "point": "p2"}],
	"zones": [{"id": "z", "track": "t", "point": "p2", "offset": 500, "length": 1000, "speed": 300}],
	"trains": [{"id": "a", "name": "Red", "track": "t", "config": "c", "startStation": "s", "wagons": [{}]}]
}`

// tester is what a test and a property have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// testEditor runs commands as a room does, and keeps their log.
type testEditor struct {
	t        tester
	document *editor.Document
	history  editor.History
	log      []editor.Change
	// overwritten is whose work the last command replaced, if it gave a revision as since.
	overwritten []editor.Overwritten
}

func newTestEditor(t tester) *testEditor {
	t.Helper()
	source, _, err := layout.Decode([]byte(straightLine))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return &testEditor{t: t, document: editor.Open(source)}
}

func (d *testEditor) try(text string) (editor.Result, error) {
	command, err := editor.ParseCommand([]byte(text))
	if err != nil {
		return editor.Result{}, err
	}
	result, err := d.document.Execute(command, &d.history)
	if err != nil {
		return result, err
	}

	d.commit(&result, command)
	return result, nil
}

func (d *testEditor) commit(result *editor.Result, command editor.Command) {
	d.document, d.overwritten = result.Document, nil
	if result.Change.IsEmpty() {
		return
	}
	result.Change.Origin, result.Change.Revision = command.Origin, int64(len(d.log)+1)
	if command.Since != nil {
		d.overwritten = d.history.Overwritten(result, *command.Since)
	}
	d.history.Record(result.Change)
	d.log = append(d.log, result.Change)
}

// run returns the result of the last command.
func (d *testEditor) run(commands ...string) (result editor.Result) {
	d.t.Helper()
	for _, command := range commands {
		var err error
		if result, err = d.try(command); err != nil {
			d.t.Fatalf("%s\nwas refused: %v", command, err)
		}
	}
	return result
}

// refuses checks the error, and that the layout is as it was.
func (d *testEditor) refuses(command string, code fault.Code, message string) {
	d.t.Helper()
	before := d.file()
	_, err := d.try(command)
	if err == nil {
		d.t.Fatalf("%s\nwas accepted", command)
	}
	expect(d.t, &fault.Error{Code: code, Message: message}, fault.From(err))
	expect(d.t, before, d.file())
}

func (d *testEditor) file() string {
	return string(layout.Encode(d.document.Layout, nil))
}

func (d *testEditor) points() []layout.Point {
	return d.document.Line.Track("t").Points
}

func (d *testEditor) pointIDs() []string {
	var ids []string
	for _, point := range d.points() {
		ids = append(ids, point.ID)
	}
	return ids
}

// stops lists the baked stations in their order, as "Market at 20000".
func (d *testEditor) stops() []string {
	var stops []string
	for _, station := range d.document.Line.Track("t").Stations {
		stops = append(stops, fmt.Sprintf("%s at %.0f", station.Record.Name, station.Distance))
	}
	return stops
}

// expect compares numbers to within the rail's accuracy of 0.01 cm.
func expect[T any](t tester, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 0.01), cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func asJSON(t tester, value any) string {
	t.Helper()
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		t.Fatalf("%v", err)
	}
	return strings.TrimSpace(text.String())
}

// The rest writes commands. A record is named as "station s" or, with its track, "point t p0".

const (
	undo = `{"type": "undo"}`
	redo = `{"type": "redo"}`
)

func edit(ops ...string) string {
	return `{"type": "edit", "ops": [` + strings.Join(ops, ", ") + `]}`
}

func create(record, fields string) string {
	return fmt.Sprintf(`{"op": "create", %s, "fields": {%s}}`, keyOf(record), fields)
}

func set(record, fields string) string {
	return fmt.Sprintf(`{"op": "set", %s, "fields": {%s}}`, keyOf(record), fields)
}

func remove(record string) string {
	return fmt.Sprintf(`{"op": "delete", %s}`, keyOf(record))
}

func keyOf(record string) string {
	switch words := strings.Fields(record); len(words) {
	case 1:
		return fmt.Sprintf(`"kind": %q`, words[0])
	case 2:
		return fmt.Sprintf(`"kind": %q, "id": %q`, words[0], words[1])
	default:
		return fmt.Sprintf(`"kind": %q, "track": %q, "id": %q`, words[0], words[1], words[2])
	}
}

func movePoint(id string, x int) string {
	return fmt.Sprintf(`{"type": "movePoint", "track": "t", "point": %q, "position": [%d, 0, 0]}`, id, x)
}

func insertPoint(distance int) string {
	return fmt.Sprintf(`{"type": "insertPoint", "track": "t", "distance": %d}`, distance)
}

func deletePoint(id string) string {
	return fmt.Sprintf(`{"type": "deletePoint", "track": "t", "point": %q}`, id)
}

func by(author, command string) string {
	return fmt.Sprintf(`{"author": %q, %s`, author, command[1:])
}

func since(revision int, command string) string {
	return fmt.Sprintf(`{"since": %d, %s`, revision, command[1:])
}

func during(gesture, command string) string {
	return fmt.Sprintf(`{"gesture": %q, %s`, gesture, command[1:])
}

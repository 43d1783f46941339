package server

import (
	"encoding/json"
	"testing"

	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/protocol"
)

func TestAScriptListsFindingsAndSendsAFix(t *testing.T) {
	withApp(t, Options{Token: token}, func(t *testing.T, a *app) {
		findings := func() (report protocol.Findings) {
			expect.NoError(t, json.Unmarshal(a.sendAsOwner("GET /api/layouts/{id}/findings", "", 200), &report))
			return report
		}
		step := findings().Findings[0]
		expect.Equal(t, "the finding", step.Message, "Red jumps from rest to 36 km/h; the limit is 7.2 km/h.")

		var offered struct {
			Fixes []struct{ Command json.RawMessage }
		}
		listFixes := "GET /api/layouts/{id}/findings/" + step.ID + "/fixes"
		expect.NoError(t, json.Unmarshal(a.sendAsOwner(listFixes, "", 200), &offered))
		a.sendAsOwner(postCommand, string(offered.Fixes[0].Command), 200)

		after := findings()
		expect.Equal(t, "the revision and its findings", []int{int(after.Revision), len(after.Findings)}, []int{1, 0})
		a.sendAsOwner(listFixes, "", 404)
	})
}

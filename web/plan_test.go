package web

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/layout"
)

type drawing struct {
	Rails []struct {
		Points string `xml:"points,attr"`
	} `xml:"polyline"`
	Stations []drawnStation `xml:"circle"`
}

type drawnStation struct {
	X float64 `xml:"cx,attr"`
	Y float64 `xml:"cy,attr"`
}

// draw plans one track with a station at each of its positions.
func draw(t *testing.T, positions ...string) (parsed drawing, svg string) {
	t.Helper()
	var points, stations []string
	for i, position := range positions {
		points = append(points, fmt.Sprintf(`{"id":"p%d","type":"linear","position":%s}`, i, position))
		stations = append(stations, fmt.Sprintf(`{"track":"t","point":"p%d"}`, i))
	}
	const file = `{"tracks":[{"id":"t","points":[%s]}],"stations":[%s],"blocks":[{"position":[0,0,0]}]}`
	source, _, err := layout.Decode(fmt.Appendf(nil, file, strings.Join(points, ","), strings.Join(stations, ",")))
	must(t, err)

	var picture strings.Builder
	must(t, Plan(source).Render(t.Context(), &picture))
	must(t, xml.Unmarshal([]byte(picture.String()), &parsed))
	return parsed, picture.String()
}

func TestAPlanFillsThePictureWithXToTheRightAndYDown(t *testing.T) {
	plan, _ := draw(t, "[100000,0,0]", "[127600,11600,500]")
	expect(t, "stations", plan.Stations, []drawnStation{{22, 22}, {298, 138}})
}

func TestATrackWithNoExtentIsDrawnInTheMiddle(t *testing.T) {
	const far = "[90000,90000,0]"
	for _, positions := range [][]string{{}, {far}, {far, far}, {far, "[90000,90000,5000]"}} {
		plan, svg := draw(t, positions...)
		if strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
			t.Errorf("the plan of %v is %s", positions, svg)
		}
		for _, station := range plan.Stations {
			expect(t, fmt.Sprint("a station of ", positions), station, drawnStation{planWidth / 2, planHeight / 2})
		}
	}
}

func TestThePlanOfAHugeLayoutStaysSmall(t *testing.T) {
	positions := make([]string, 1000)
	for i := range positions {
		positions[i] = fmt.Sprintf("[%d,%d,0]", 1000*i, 1000*(i%2))
	}

	plan, _ := draw(t, positions...)
	expect(t, "rail samples", len(strings.Fields(plan.Rails[0].Points)), planSamples+1)
	expect(t, "stations", len(plan.Stations), planMarks)
}

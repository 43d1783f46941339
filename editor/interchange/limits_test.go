package interchange_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestScenesThatWouldTakeFarMoreMemoryThanTheirSizeAreRefused(t *testing.T) {
	const (
		godot  = "[gd_scene format=3]\n"
		curve  = godot + "[sub_resource type=\"Curve3D\" id=\"a\"]\n"
		unity  = "--- !u!114 &1\nMonoBehaviour:\n"
		values = "a property or an object may hold at most 1000000 values"
	)
	zeros := strings.Repeat("0,", 1_000_002)
	var keys strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&keys, "  k%d: 0\n", i)
	}

	expectRefusals(t, map[string]string{
		godot + strings.Repeat("[a]\n", 500_000):   "line 500001: a scene may have at most 500000 objects",
		godot + strings.Repeat("a=0\n", 2_000_001): "line 2000002: a scene may have at most 2000000 properties",
		curve + `_data = {"points": PackedVector3Array(0,0,0,0,0,0,0,0,0), "tilts": PackedFloat32Array(` + zeros + ")}": "line 3: " + values,
		strings.Repeat("Begin Actor Class=A\nEnd Actor\n", 500_001):                                                     "line 1000001: a scene may have at most 500000 objects",
		"SplineCurves=(" + zeros + ")":            "line 1: " + values,
		strings.Repeat("--- !u!4 &1\n", 500_001):  "line 500001: a scene may have at most 500000 objects",
		unity + "  m_Knots: [" + zeros + "]":      "line 1: " + values,
		unity + "  m_Knots: []\n" + keys.String(): "line 1: an object may have at most 1000 fields",
	})
}

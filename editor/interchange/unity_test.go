package interchange_test

import (
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/ride"
	"github.com/monorail/monorail/editor/spline"
)

// unityScene has a spline under a prefab instance that is turned a quarter about Y. Its first knot is turned likewise.
const unityScene = `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1001 &9
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: 0}
    m_Modifications:
    - target: {fileID: 77, guid: abc, type: 3}
      propertyPath: m_LocalRotation.y
      value: 0.70710678
    - target: {fileID: 77, guid: abc, type: 3}
      propertyPath: m_LocalRotation.w
      value: 0.70710678
    - target: {fileID: 78, guid: abc, type: 3}
      propertyPath: m_LocalPosition.y
      value: 500
--- !u!4 &8 stripped
Transform:
  m_CorrespondingSourceObject: {fileID: 77, guid: abc, type: 3}
  m_PrefabInstance: {fileID: 9}
--- !u!1 &-1
GameObject:
  m_Component:
  - component: {fileID: 2}
  - component: {fileID: 3}
  m_Name: "Gr\xFCn"
--- !u!4 &2
Transform:
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 10, y: 0, z: 0}
  m_LocalScale: {x: 2, y: 2, z: 2}
  m_Father: {fileID: 8}
--- !u!114 &3
MonoBehaviour:
  m_GameObject: {fileID: -1}
  m_Spline:
    m_Knots: []
    m_Closed: 0
  m_Splines:
  - m_Knots:
    - Position: {x: 0, y: 1, z: 3}
      TangentOut: {x: 0, y: 0, z: 1}
      Rotation:
        value: {x: 0, y: 0.70710678, z: 0, w: 0.70710678}
    - Position: {x: 5, y: 1, z: 9}
    m_Closed: 0
  - m_Knots:
    - Position: {x: 0, y: 0, z: 0}
    - Position: {x: 1, y: 0, z: 0}
    - Position: {x: 1, y: 0, z: 1}
    m_Closed: 1
`

func TestASplineTakesItsTransformsAndItsKnotsFrames(t *testing.T) {
	result := imported(t, unityScene, options{})
	tracks := ride.Bake(result.Layout).Tracks
	expect(t, []any{"Grün", "Grün 2", true}, []any{tracks[0].Name, tracks[1].Name, tracks[1].Curve.Closed()})

	// In Unity the first knot is at (6, 2, −10), and its handle points along −Z.
	expect(t, []spline.Vec3{at(-600, -1000, 200), at(-1800, -2000, 200)}, positionsOf(tracks[0]))
	_, leave := tracks[0].Curve.Tangents(0)
	expectNear(t, "its tangent", at(0, -600, 0), leave, 1e-3)
	expectNote(t, result, "line 17: this transform is a prefab's")
}

func TestAPrefabKeepsItsFileIDsWhenTheLayoutGrows(t *testing.T) {
	before, grown := exported(lopsided(), "unity"), lopsided()
	grown.Tracks[0], grown.Tracks[1] = grown.Tracks[1], grown.Tracks[0]
	grown.Stations[0].Name = "Renamed"
	after := exported(grown, "unity")
	for line := range strings.Lines(before) {
		if strings.HasPrefix(line, "--- ") && strings.Count(after, line) != 1 {
			t.Errorf("%s is gone", line)
		}
	}
}

func TestABrokenUnityFileIsRefusedAtItsLine(t *testing.T) {
	change := func(old, replacement string) string { return strings.Replace(unityScene, old, replacement, 1) }
	expectRefusals(t, map[string]string{
		strings.TrimSuffix(unityScene, "    m_Closed: 1\n"):             "line 33: a spline here has no m_Closed",
		change("x: 5,", "x: five,"):                                     "line 45: did not expect the str `five`",
		change("x: 5,", "x: .nan,"):                                     "line 33: reaches over 10,000 km",
		change("fileID: 8}", "fileID: 6}"):                              "line 27: this refers to the object 6, which is not in the file",
		change("fileID: 8}", "fileID: 2}"):                              "line 27: transforms are nested in a ring",
		change("    - Position: {x: 5, y: 1, z: 9}", "\t- Position: 1"): "line 4",
	})
}

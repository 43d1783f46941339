package interchange_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/monorail/monorail/editor/spline"
)

// scaledScene has a path of 124 m, and a node that turns, moves and stretches what is under it.
const scaledScene = `[gd_scene format=3]

[ext_resource type="PackedScene" path="res://spatial.tscn" id="2"]
[ext_resource type="PackedScene" path="res://flat.tscn" id="3"]

[sub_resource type="Curve3D" id="1"]
_data = {
"points": PackedVector3Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 124, 0, 0),
"tilts": PackedFloat32Array(0, 0)
}

[node name="Root" type="Node3D"]
transform = Transform3D(2, 0, 0, 0, 3, 0, 0, 0, 2, 0, 7, 0)

[node name="Scaled" type="Node3D" parent="."]
transform = Transform3D(0.8, -0.6, 0, 0.6, 0.8, 0, 0, 0, 1, 100, 0, 0)

[node name="Top" type="Path3D" parent="Scaled"]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 3, 4, 5)
top_level = true
curve = SubResource("1")

[node name="Under top" type="Path3D" parent="Scaled/Top"]
curve = SubResource("1")

[node name="Spatial scene" parent="Scaled" instance=ExtResource("2")]

[node name="Under a spatial scene" type="Path3D" parent="Scaled/Spatial scene"]
curve = SubResource("1")

[node name="Flat scene" parent="Scaled" instance=ExtResource("3")]
position = Vector2(5, 5)

[node name="Under a flat scene" type="Path3D" parent="Scaled/Flat scene"]
curve = SubResource("1")
`

var inGodot3 = strings.NewReplacer("format=3", "format=2", `"1"`, "1", `"2"`, "2", `"3"`, "3",
	"PackedVector3", "PoolVector3", "PackedFloat32", "PoolReal", "Node3D", "Spatial", "Path3D", "Path", "Transform3D", "Transform")

func TestAPathUnderEachClassIsWhereTheRealGodot4HasIt(t *testing.T) {
	expectGodotsPlaces(t, strings.NewReplacer(), "parents.gd", godot4(t), "--headless")
}

func TestAPathUnderEachClassIsWhereTheRealGodot3HasIt(t *testing.T) {
	program := os.Getenv("GODOT3")
	if program == "" {
		t.Skip("GODOT3 names no headless Godot 3; make test sets it")
	}
	expectGodotsPlaces(t, inGodot3, "parents3.gd", program)
}

func expectGodotsPlaces(t *testing.T, dialect *strings.Replacer, script, program string, flags ...string) {
	t.Helper()
	folder := t.TempDir()
	for name, content := range map[string]string{
		"project.godot": "",
		script:          string(must(os.ReadFile("testdata/" + script))),
		"parents.tscn":  dialect.Replace(scaledScene),
		"spatial.tscn":  dialect.Replace("[gd_scene format=3]\n[node name=\"A\" type=\"Node3D\"]\n"),
		"flat.tscn":     dialect.Replace("[gd_scene format=3]\n[node name=\"A\" type=\"Node2D\"]\n"),
	} {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}

	// A script that fails never quits.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	godot := exec.CommandContext(ctx, program, append(flags, "--path", folder, "-s", script)...)
	godot.Env = append(os.Environ(), "HOME="+folder, "LANG=C.UTF-8")
	output, _ := godot.CombinedOutput() // Some classes complain that there is no screen or headset.
	file, err := os.ReadFile(filepath.Join(folder, "measured.json"))
	if err != nil {
		t.Fatalf("Godot measured nothing:\n%.3000s", output)
	}
	var measured map[string][]spline.Vec3
	must(0, json.Unmarshal(file, &measured))

	tracks := tracksIn(t, string(must(os.ReadFile(filepath.Join(folder, "parents.tscn")))))
	t.Logf("%d paths", len(tracks))
	expect(t, []any{len(measured), true}, []any{len(tracks), len(tracks) > 100})
	for _, track := range tracks {
		for i, point := range measured[track.Name] {
			expectNear(t, track.Name, fromGodot(point).Scale(100), track.Points[i].Position, 0.05)
		}
	}
}

func TestANodeOfUnknownClassIsSpatialIfItHasATransform(t *testing.T) {
	const rail = `
[node name="Rail" type="Path3D" parent="A"]
curve = SubResource("1")
`
	under := func(node string) string { return cutBefore(scaledScene, `[node name="Scaled"`) + node + rail }
	ofType := func(class string) string { return `[node name="A" type="` + class + `" parent="."]` }
	for node, want := range map[string]struct {
		metres float64
		note   string
	}{
		ofType("AudioStreamPlayer"):                            {124, "AudioStreamPlayer, which is not one of Godot's 3D nodes"},
		ofType("VoxelTerrain"):                                 {124, "VoxelTerrain, which is not one of"},
		ofType("VoxelTerrain") + "\nposition = Vector3(1,2,3)": {248, ""},
		ofType("Terrain3D"):                                    {248, ""},
		`[node name="A" parent="." instance=ExtResource("2")]`: {248, `"A" is from another scene, and was taken for a 3D node`},
	} {
		expectAbout(t, node, want.metres, tracksIn(t, under(node))[0].Curve.Length()/100, 0.001)
		if result := imported(t, under(node), options{}); want.note == "" {
			expect(t, 0, len(result.Notes))
		} else {
			expectNote(t, result, want.note)
		}
	}
}

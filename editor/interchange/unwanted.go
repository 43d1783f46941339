package interchange

import (
	"bytes"
	"strings"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange/internal/text"
)

const (
	imageAdvice = "this is an image, which holds no line; add it to a layout as a backdrop, and draw over it"
	godotAdvice = "this is a binary Godot file; save it as .tscn or .tres"
)

// unwanted has the binary files that people are most likely to try, by how they start.
var unwanted = []struct{ signature, advice string }{
	{"glTF", "this is a GLB model, which holds no line; add it to a layout as a backdrop"},
	{"\x89PNG", imageAdvice},
	{"\xFF\xD8\xFF", imageAdvice},
	{"%PDF-", "this is a PDF; save its page as a PNG, add that to a layout as a backdrop, and draw over it"},
	{"RSRC", godotAdvice},
	{"RSCC", godotAdvice},
	{"\xC1\x83\x2A\x9E", "this is an Unreal package; select the actors in the level, copy them, and import that text"},
	{"\xD0\xCF\x11\xE0", "this is a spreadsheet or a document; save it as CSV, and import that"},
	{"\x1F\x8B", "this is packed with gzip; unpack it first"},
}

func refuseBySignature(file []byte) error {
	for _, kind := range unwanted {
		if bytes.HasPrefix(file, []byte(kind.signature)) {
			return fault.Invalid.Errorf("%s", kind.advice)
		}
	}
	return nil
}

// refuseOtherKinds says what to do with a file that no reader takes.
func refuseOtherKinds(file []byte, decoded string) error {
	if err := refuseBySignature(file); err != nil {
		return err
	}
	if strings.Contains(decoded, "\x00") {
		return fault.Invalid.Errorf("this is not text, and no zip either. If it is a Unity scene, set Asset Serialization to Force Text")
	}
	start := strings.TrimSpace(decoded[:min(len(decoded), 4096)])
	if strings.HasPrefix(start, "```") {
		return text.Line(1).Errorf("remove the Markdown fence around it")
	}
	if strings.HasPrefix(start, "<?xml") || strings.HasPrefix(start, "<kml") {
		return fault.Invalid.Errorf("this is XML, such as KML or GPX; convert it to GeoJSON")
	}
	return nil
}

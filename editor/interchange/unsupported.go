package interchange

import (
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/text"
)

const imageAdvice = "this is an image, which holds no line; add it to a layout as a backdrop, and draw over it"

// adviceByMediaType covers the binary files that people are most likely to try to import.
var adviceByMediaType = map[string]string{
	"model/gltf-binary":         "this is a GLB model, which holds no line; add it to a layout as a backdrop",
	"image/png":                 imageAdvice,
	"image/jpeg":                imageAdvice,
	"application/pdf":           "this is a PDF; save its page as a PNG, add that to a layout as a backdrop, and draw over it",
	"application/x-ole-storage": "this is a spreadsheet or a document; save it as CSV, and import that",
	"application/gzip":          "this is packed with gzip; unpack it first",
}

// refuseKnownBinary says what to do with a binary file of a known kind.
func refuseKnownBinary(file []byte) error {
	// Only the signature is looked at, or text that mentions "%PDF-" would be taken for a PDF.
	const signatureSize = 8
	if advice, known := adviceByMediaType[mimetype.Detect(file[:min(len(file), signatureSize)]).String()]; known {
		return fault.Invalid.Errorf("%s", advice)
	}

	// mimetype does not know the engines' own formats.
	switch string(file[:min(len(file), 4)]) {
	case "RSRC", "RSCC":
		return fault.Invalid.Errorf("this is a binary Godot file; save it as .tscn or .tres")
	case "\xC1\x83\x2A\x9E":
		return fault.Invalid.Errorf("this is an Unreal package; select the actors in the level, copy them, and import that text")
	}
	return nil
}

// refuseUnsupported says what to do with a file that no reader takes.
func refuseUnsupported(file []byte, decoded string) error {
	if err := refuseKnownBinary(file); err != nil {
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

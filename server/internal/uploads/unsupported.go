package uploads

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/gabriel-vasile/mimetype"

	"github.com/monorail/monorail/editor/fault"
)

// unsupportedFormat is a kind of file that a designer may upload in place of a supported one.
type unsupportedFormat struct {
	noun    string
	content content
}

var unsupportedByMediaType = map[string]unsupportedFormat{
	"model/vnd.collada+xml":     {"a COLLADA model", model},
	"image/svg+xml":             {"an SVG drawing", picture},
	"application/pdf":           {"a PDF document", picture},
	"image/gif":                 {"a GIF image", picture},
	"image/bmp":                 {"a BMP image", picture},
	"image/tiff":                {"a TIFF image", picture},
	"image/vnd.adobe.photoshop": {"a Photoshop file", picture},
	"image/heic":                {"a HEIC image", picture},
	"image/heif":                {"a HEIF image", picture},
	"image/avif":                {"an AVIF image", picture},
	"audio/x-m4a":               {"an M4A sound", sound},
	"audio/aiff":                {"an AIFF sound", sound},
}

// unsupportedModels has the formats that mimetype does not know. It knows .gltf only if "asset" comes early in the file.
var unsupportedModels = []struct {
	noun  string
	start *regexp.Regexp
}{
	{"a .gltf text file", regexp.MustCompile(`(?s)^\x{FEFF}?\s*\{.*"(asset|accessors|bufferViews|scenes)"\s*:`)},
	{"an FBX model", regexp.MustCompile(`^(Kaydara FBX|\x{FEFF}?\s*; FBX)`)},
	{"a Blender file", regexp.MustCompile(`^BLENDER`)},
	{"a USD scene", regexp.MustCompile(`^(PXR-USDC|#usda)`)},
	{"an OBJ model", regexp.MustCompile(`(?m)^\x{FEFF}?\s*(mtllib |v +-?\d)`)},
}

// explainUnsupported says what an unsupported file is, where it can, and what to upload instead.
func (p Purpose) explainUnsupported(head []byte) error {
	switch {
	case len(head) == 0:
		return fault.Invalid.Errorf("the file is empty")
	case mimetype.Detect(head[:min(len(head), signatureSize)]).Is("application/zip"):
		return fault.Invalid.Errorf("this is a zip archive; unpack it, and upload the file itself")
	case bytes.HasPrefix(head, []byte("version https://git-lfs")):
		return fault.Invalid.Errorf("this is a Git LFS pointer; fetch the file itself with git lfs pull")
	}

	if format := detectUnsupported(head); slices.Contains(p.admits, format.content) {
		return fault.Invalid.Errorf("this is %s; %s", format.noun, contents[format.content].convert)
	}
	return fault.Invalid.Errorf("this is not %s", p.needs)
}

func detectUnsupported(head []byte) unsupportedFormat {
	if format, known := unsupportedByMediaType[mimetype.Detect(head).String()]; known {
		return format
	}
	for _, format := range unsupportedModels {
		if format.start.Match(head) {
			return unsupportedFormat{format.noun, model}
		}
	}
	return unsupportedFormat{}
}

package uploads

import (
	"bytes"
	"slices"

	"github.com/monorail/monorail/editor/fault"
)

// text is what may come before the first word of a text file: a byte order mark, and space.
const text = `(\xEF\xBB\xBF)?\s*`

// mistake is a file that a designer may well bring in place of one of the formats.
type mistake struct {
	noun      string
	signature signature
	meant     content
}

var mistakes = []mistake{
	{"a .gltf text file", starts(text + `\{.*"(asset|accessors|bufferViews|scenes)"\s*:`), model},
	{"an FBX model", starts(`Kaydara FBX|` + text + `; FBX`), model},
	{"a Blender file", starts(`BLENDER`), model},
	{"a COLLADA model", starts(text + `<.*COLLADA`), model},
	{"a USD scene", starts(`PXR-USDC|#usda`), model},
	{"an OBJ model", starts(text + `(.*\n)?(mtllib |v +-?\d)`), model},
	{"an SVG drawing", starts(text + `(<.*)?<svg`), picture},
	{"a PDF document", starts(`%PDF-`), picture},
	{"a GIF image", starts(`GIF8[79]a`), picture},
	{"a BMP image", starts(`BM....\x00\x00\x00\x00`), picture},
	{"a TIFF image", starts(`II\*\x00|MM\x00\*`), picture},
	{"a Photoshop file", starts(`8BPS`), picture},
	{"a HEIC or AVIF image", starts(`....ftyp(hei[cx]|mif1|avif)`), picture},
	{"an M4A sound", starts(`....ftypM4A`), sound},
	{"an AIFF sound", starts(`FORM....AIF[FC]`), sound},
}

// explain says what a file of no known format is, where it can, and what to bring instead.
func (p Purpose) explain(head []byte) error {
	switch {
	case len(head) == 0:
		return fault.Invalid.Errorf("the file is empty")
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return fault.Invalid.Errorf("this is a zip archive; unpack it, and upload the file itself")
	case bytes.HasPrefix(head, []byte("version https://git-lfs")):
		return fault.Invalid.Errorf("this is a Git LFS pointer; fetch the file itself with git lfs pull")
	}

	for _, mistake := range mistakes {
		if slices.Contains(p.admits, mistake.meant) && mistake.signature.matches(head) {
			return fault.Invalid.Errorf("this is %s; %s", mistake.noun, contents[mistake.meant].convert)
		}
	}
	return fault.Invalid.Errorf("this is not %s", p.needs)
}

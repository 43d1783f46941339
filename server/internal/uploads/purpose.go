package uploads

import (
	"slices"

	"github.com/monorail/monorail/editor/fault"
)

// content is what a file holds, whatever its format.
type content string

const (
	model   content = "model"
	picture content = "image"
	sound   content = "sound"
)

var contents = map[content]struct {
	noun      string
	mebibytes int64
	// What to do with a file that is too large, and with one in another format.
	shrink, convert string
}{
	model:   {"a model", 256, "shrink its textures, or split it", "export it as glTF Binary (.glb)"},
	picture: {"an image", 64, "scale it down, or save it as a JPEG", "save it as " + needsImage},
	sound:   {"a sound", 32, "shorten it, or save it as Ogg", "save it as " + needsSound},
}

// maxSize is in bytes.
func (c content) maxSize() int64 {
	return contents[c].mebibytes << 20
}

func (c content) checkSize(size int64) error {
	if limit := contents[c]; size > c.maxSize() {
		return fault.TooLarge.Errorf("%s may have at most %d MiB; %s", limit.noun, limit.mebibytes, limit.shrink)
	}
	return nil
}

// Purpose is what a file is uploaded as.
type Purpose struct {
	admits []content // the largest first
	needs  string
}

const (
	needsModel = "a GLB model"
	needsImage = "a PNG, JPEG or WebP image"
	needsSound = "a WAV, Ogg, MP3 or FLAC sound"
)

var purposes = map[string]Purpose{
	"":         {[]content{model, picture, sound}, needsModel + ", " + needsImage + ", or " + needsSound},
	"backdrop": {[]content{model, picture}, needsModel + ", or " + needsImage},
	"model":    {[]content{model}, needsModel},
	"image":    {[]content{picture}, needsImage},
	"sound":    {[]content{sound}, needsSound},
}

// PurposeNamed returns a purpose. The empty name admits every content.
func PurposeNamed(name string) (Purpose, error) {
	purpose, exists := purposes[name]
	if !exists {
		return purpose, fault.Invalid.At("as", "needs one of model, image, sound or backdrop, not %.40q", name)
	}
	return purpose, nil
}

// CheckSize refuses a size that is too large whatever the file holds, and so needs none of it read.
func (p Purpose) CheckSize(size int64) error {
	largest := p.admits[0]
	return largest.checkSize(size)
}

// admit returns the format of a file that starts with head, if it suits the purpose.
func (p Purpose) admit(head []byte) (format, error) {
	format, known := detectFormat(head)
	if !known {
		return format, p.explainUnsupported(head)
	}
	if !slices.Contains(p.admits, format.content) {
		return format, fault.Invalid.Errorf("this is %s, but %s is needed", contents[format.content].noun, p.needs)
	}
	return format, nil
}

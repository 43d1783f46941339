package uploads

import (
	"io"
	"regexp"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/uploads/glb"
)

// headSize is how many bytes of a file it takes to recognise it.
const headSize = 4096

// format is a kind of file that every current browser can read.
type format struct {
	content   content
	mediaType string
	extension string
	signature signature
	// inspect checks a whole file, and measures it if it is an image.
	inspect func(*io.SectionReader) (dimensions, error)
}

var formats = []format{
	{model, "model/gltf-binary", ".glb", starts(`glTF`), checkOnly(glb.Check)},
	{picture, "image/png", ".png", starts(`\x89PNG`), inspectPNG},
	{picture, "image/jpeg", ".jpg", starts(`\xFF\xD8\xFF`), inspectJPEG},
	{picture, "image/webp", ".webp", starts(`RIFF....WEBP`), inspectWebP},
	{sound, "audio/wav", ".wav", starts(`RIFF....WAVE`), checkOnly(checkWAV)},
	{sound, "audio/ogg", ".ogg", starts(`OggS`), checkOnly(checkOgg)},
	{sound, "audio/mpeg", ".mp3", starts(`ID3|` + mp3Frame), checkOnly(checkMP3)},
	{sound, "audio/flac", ".flac", starts(`fLaC`), checkOnly(checkFLAC)},
}

func recognise(head []byte) (_ format, known bool) {
	for _, format := range formats {
		if format.signature.matches(head) {
			return format, true
		}
	}
	return format{}, false
}

// signature is a regular expression over the first bytes of a file.
type signature struct {
	pattern *regexp.Regexp
}

func starts(pattern string) signature {
	return signature{regexp.MustCompile(`(?s)^(` + pattern + `)`)}
}

// matches makes each byte a character, since a regular expression would read them as UTF-8.
func (s signature) matches(head []byte) bool {
	characters := make([]rune, len(head))
	for i, b := range head {
		characters[i] = rune(b)
	}
	return s.pattern.MatchString(string(characters))
}

func checkOnly(check func(*io.SectionReader) error) func(*io.SectionReader) (dimensions, error) {
	return func(file *io.SectionReader) (dimensions, error) {
		return dimensions{}, check(file)
	}
}

// readAt returns up to size bytes: fewer where the file ends.
func readAt(file io.ReaderAt, offset int64, size int) []byte {
	bytes := make([]byte, size)
	count, _ := file.ReadAt(bytes, offset)
	return bytes[:count]
}

func damaged(name string) error {
	return fault.Invalid.Errorf("the %s file is damaged or cut short; copy or save it again", name)
}

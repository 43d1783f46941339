package uploads

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/image/riff"

	"github.com/monorail/monorail/editor/fault"
)

// These checks refuse the codecs that no browser plays. The editor reports a damaged sound when it fails to decode it.

// wavEncodings are those that browsers decode: PCM, floating point, A-law, µ-law, and the extensible header.
var wavEncodings = []uint16{1, 3, 6, 7, 0xFFFE}

func checkWAV(file *io.SectionReader) error {
	if encoding, found := wavEncoding(file); found && !slices.Contains(wavEncodings, encoding) {
		return fault.Invalid.Errorf("the WAV file is compressed in a way that browsers cannot play; save it as PCM")
	}
	return nil
}

func wavEncoding(file io.Reader) (encoding uint16, found bool) {
	_, chunks, err := riff.NewReader(bufio.NewReader(file))
	for err == nil {
		var id riff.FourCC
		var chunk io.Reader
		if id, _, chunk, err = chunks.Next(); err == nil && string(id[:]) == "fmt " {
			err = binary.Read(chunk, binary.LittleEndian, &encoding)
			return encoding, err == nil
		}
	}
	return 0, false
}

func checkOgg(file *io.SectionReader) error {
	const codecHeaderSize = 40 // bytes, up to the end of the first codec's name
	head := readHead(file, codecHeaderSize)
	if !mimetype.Detect(head).Is("audio/ogg") || bytes.Contains(head, []byte("Speex")) {
		return fault.Invalid.Errorf("the Ogg file is not a Vorbis, Opus or FLAC sound; save it as Ogg Vorbis")
	}
	return nil
}

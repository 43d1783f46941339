package uploads

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/monorail/monorail/editor/fault"
)

// The checks of sounds read the container, and leave the decoding to the browser.

// wavEncodings are those that browsers decode: PCM, floating point, A-law, µ-law, and the extensible header.
var wavEncodings = []uint16{1, 3, 6, 7, 0xFFFE}

func checkWAV(file *io.SectionReader) error {
	chunks := riffChunks(file)
	if !chunks.whole("fmt ") || chunks["data"] == nil {
		return damaged("WAV")
	}
	// A program that writes to a pipe cannot go back to fill in the length, and gives the longest.
	const unknownLength = math.MaxInt32 - 1<<16
	if !chunks.whole("data") && chunks["data"].Size() < unknownLength {
		return damaged("WAV")
	}

	encoding := readAt(chunks["fmt "], 0, 2)
	if len(encoding) < 2 || !slices.Contains(wavEncodings, binary.LittleEndian.Uint16(encoding)) {
		return fault.Invalid.Errorf("the WAV file is compressed in a way that browsers cannot play; save it as PCM")
	}
	return nil
}

var oggSound = starts(`\x01vorbis|OpusHead|\x7FFLAC`)

// checkOgg walks the pages, each of which is a header, a table of lengths, and that many bytes.
func checkOgg(file *io.SectionReader) error {
	const headerSize, codecSize, lastPageFlag = 27, 8, 0x04
	var offset int64
	for page := range maxChunks {
		header := readAt(file, offset, headerSize)
		if len(header) < headerSize || string(header[:4]) != "OggS" {
			break
		}
		flags, segments := header[5], int(header[headerSize-1])
		lengths := readAt(file, offset+headerSize, segments)
		offset += headerSize + int64(segments)
		codec := readAt(file, offset, codecSize)
		for _, length := range lengths {
			offset += int64(length)
		}

		switch {
		case offset > file.Size():
			return damaged("Ogg")
		case page == 0 && !oggSound.matches(codec):
			return fault.Invalid.Errorf("the Ogg file is not a Vorbis, Opus or FLAC sound; save it as Ogg Vorbis")
		case page > 0 && (flags&lastPageFlag != 0 || offset == file.Size()):
			return nil
		}
	}
	return damaged("Ogg")
}

// mp3Frame is the sync word of layer III, in each version of MPEG, with and without a checksum.
const mp3Frame = `\xFF[\xFA\xFB\xF2\xF3\xE2\xE3]`

var paddedMP3Frame = starts(`.*` + mp3Frame)

// checkMP3 looks for a frame after the tags. Frames stand alone, so a file that is cut short still plays.
func checkMP3(file *io.SectionReader) error {
	const tagHeaderSize, mostTags = 10, 8
	var offset int64
	for range mostTags {
		header := readAt(file, offset, tagHeaderSize)
		if len(header) < tagHeaderSize || string(header[:3]) != "ID3" {
			break
		}
		var size int64
		for _, sevenBits := range header[6:] {
			size = size<<7 | int64(sevenBits)
		}
		offset += tagHeaderSize + size
	}

	const shortestFrame = 24 // bytes
	if head := readAt(file, offset, headSize); len(head) < shortestFrame || !paddedMP3Frame.matches(head) {
		return damaged("MP3")
	}
	return nil
}

var flacFrame = starts(`\xFF[\xF8\xF9]`)

// checkFLAC looks for a frame after the blocks of metadata.
func checkFLAC(file *io.SectionReader) error {
	const headerSize, lastBlockFlag, lengthMask = 4, 0x80, 1<<24 - 1
	offset := int64(len("fLaC"))
	for range maxChunks {
		header := readAt(file, offset, headerSize)
		if len(header) < headerSize {
			break
		}
		offset += headerSize + int64(binary.BigEndian.Uint32(header)&lengthMask)
		if header[0]&lastBlockFlag != 0 {
			break
		}
	}

	if !flacFrame.matches(readAt(file, offset, 2)) {
		return damaged("FLAC")
	}
	return nil
}

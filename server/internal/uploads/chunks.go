package uploads

import (
	"encoding/binary"
	"io"
)

const (
	chunkHeaderSize = 8       // bytes: a name and a length, in either order
	maxChunks       = 200_000 // keeps a file of empty chunks from taking long to read
)

// chunks holds the first chunk of each name in a file. The last may claim more bytes than the file has.
type chunks map[string]*io.SectionReader

// pngChunks reads up to the end chunk, or as far as it can.
func pngChunks(file *io.SectionReader) chunks {
	const signatureSize, checksumSize = 8, 4
	return readChunks(file, signatureSize, func(header []byte) (name string, size, trailer int64) {
		return string(header[4:]), int64(binary.BigEndian.Uint32(header)), checksumSize
	})
}

// riffChunks reads the container that WebP and WAV share.
func riffChunks(file *io.SectionReader) chunks {
	const fileHeaderSize = 12
	return readChunks(file, fileHeaderSize, func(header []byte) (name string, size, trailer int64) {
		size = int64(binary.LittleEndian.Uint32(header[4:]))
		return string(header[:4]), size, size % 2
	})
}

func readChunks(file io.ReaderAt, offset int64, parse func([]byte) (name string, size, trailer int64)) chunks {
	found := chunks{}
	for range maxChunks {
		header := readAt(file, offset, chunkHeaderSize)
		if len(header) < chunkHeaderSize {
			break
		}
		name, size, trailer := parse(header)
		if found[name] == nil {
			found[name] = io.NewSectionReader(file, offset+chunkHeaderSize, size)
		}
		offset += chunkHeaderSize + size + trailer
	}
	return found
}

// whole reports whether a chunk is in the file to its last byte.
func (c chunks) whole(name string) bool {
	chunk := c[name]
	return chunk != nil && len(readAt(chunk, chunk.Size()-1, 1)) == 1
}

// precedes reports whether the file has both chunks, in that order.
func (c chunks) precedes(first, second string) bool {
	if c[first] == nil || c[second] == nil {
		return false
	}
	_, firstOffset, _ := c[first].Outer()
	_, secondOffset, _ := c[second].Outer()
	return firstOffset < secondOffset
}

// Package testfile makes the tiny models, images and sounds that tests upload.
package testfile

import (
	"encoding/binary"
	"image"
	"image/png"
	"strings"
)

// Triangle is the JSON of a model whose 36 bytes of data are three vertices.
const Triangle = `{
  "asset": {"version": "2.0"},
  "scenes": [{"nodes": [0]}],
  "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36}]
}`

// GLB returns a model with some JSON and 36 bytes of data.
func GLB(json string) string {
	return GLBOfChunks(GLBChunk("JSON", json), GLBChunk("BIN\x00", strings.Repeat("\x00", 36)))
}

// GLBOfChunks puts a header before some chunks.
func GLBOfChunks(chunks ...string) string {
	body := strings.Join(chunks, "")
	return "glTF" + littleEndian(2) + littleEndian(12+len(body)) + body
}

// GLBChunk pads a chunk with spaces to a multiple of four bytes.
func GLBChunk(kind, body string) string {
	body += strings.Repeat(" ", -len(body)&3)
	return littleEndian(len(body)) + kind + body
}

// PNG returns a black image.
func PNG(width, height int) string {
	var file strings.Builder
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		panic(err)
	}
	return file.String()
}

// WAV returns a silent sound of four samples. Encoding 1 is PCM.
func WAV(encoding byte) string {
	const mono, eightBits = "\x01\x00", "\x01\x00\x08\x00"
	format := string([]byte{encoding, 0}) + mono + littleEndian(8000) + littleEndian(8000) + eightBits
	return RIFF("WAVE", RIFFChunk("fmt ", format), RIFFChunk("data", "\x80\x80\x80\x80"))
}

// RIFF returns the container of a WAV or a WebP.
func RIFF(form string, chunks ...string) string {
	return RIFFChunk("RIFF", form+strings.Join(chunks, ""))
}

// RIFFChunk pads a chunk to an even length.
func RIFFChunk(name, body string) string {
	return name + littleEndian(len(body)) + body + strings.Repeat("\x00", len(body)%2)
}

func littleEndian(number int) string {
	return string(binary.LittleEndian.AppendUint32(nil, uint32(number)))
}

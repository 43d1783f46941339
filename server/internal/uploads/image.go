package uploads

import (
	"bufio"
	"encoding/binary"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"

	"github.com/monorail/monorail/editor/fault"
)

// An image becomes one WebGL texture, at four bytes a pixel.
const (
	maxImageSide   = 16384
	maxImageSquare = 8192 // the side of a square with the most pixels allowed
)

// dimensions are an image's, in pixels, as a browser shows it.
type dimensions struct {
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
}

// measure reads an image's header alone: its pixels could take 256 MiB to decode.
func measure(name string, file *io.SectionReader, decode func(io.Reader) (image.Config, error)) (dimensions, error) {
	config, err := decode(bufio.NewReader(io.NewSectionReader(file, 0, file.Size())))
	if err != nil || config.Width == 0 || config.Height == 0 {
		return dimensions{}, damaged(name)
	}

	width, height := config.Width, config.Height
	if max(width, height) > maxImageSide || width*height > maxImageSquare*maxImageSquare {
		return dimensions{}, fault.TooLarge.Errorf(
			"the image is %d × %d pixels; scale it down to at most %d on a side, and as many in all as %d × %[4]d",
			width, height, maxImageSide, maxImageSquare)
	}
	return dimensions{width, height}, nil
}

func inspectPNG(file *io.SectionReader) (dimensions, error) {
	size, err := measure("PNG", file, png.DecodeConfig)
	if err != nil {
		return size, err
	}
	chunks := pngChunks(file)
	if chunks["IDAT"] == nil || chunks["IEND"] == nil {
		return size, damaged("PNG")
	}
	if !chunks.precedes("eXIf", "IDAT") {
		return size, nil // A browser has sized the image by the time that it reaches the pixels.
	}
	return size.oriented(chunks["eXIf"]), nil
}

// inspectWebP ignores any EXIF orientation, as Chromium does in this format.
func inspectWebP(file *io.SectionReader) (dimensions, error) {
	size, err := measure("WebP", file, webp.DecodeConfig)
	if err != nil {
		return size, err
	}
	const lossy, lossless, animated = "VP8 ", "VP8L", "ANMF"
	chunks := riffChunks(file)
	if !chunks.whole(lossy) && !chunks.whole(lossless) && !chunks.whole(animated) {
		return size, damaged("WebP")
	}
	return size, nil
}

// The markers of a JPEG's segments, each of which follows a byte of 0xFF.
const (
	jpegFill       = 0xFF
	jpegEXIF       = 0xE1
	jpegScan       = 0xDA
	jpegEndOfImage = 0xD9
)

func inspectJPEG(file *io.SectionReader) (dimensions, error) {
	size, err := measure("JPEG", file, jpeg.DecodeConfig)
	if err != nil {
		return size, err
	}
	exif, scan := jpegSegments(file)
	if !jpegEnds(io.NewSectionReader(file, scan, file.Size()-scan)) {
		return size, damaged("JPEG")
	}
	return size.oriented(exif), nil
}

// jpegSegments finds the EXIF block, if there is one, and where the segments give way to pixels.
func jpegSegments(file *io.SectionReader) (exif *io.SectionReader, scan int64) {
	const markerSize, headerSize, exifLabel = 2, 4, "Exif\x00\x00"
	offset := int64(markerSize)
	for range maxChunks {
		header := readAt(file, offset, headerSize+len(exifLabel))
		if len(header) < headerSize || header[0] != jpegFill || header[1] == jpegScan {
			break
		}
		if header[1] == jpegFill {
			offset++
			continue
		}

		end := offset + markerSize + int64(binary.BigEndian.Uint16(header[markerSize:]))
		if exif == nil && header[1] == jpegEXIF && string(header[headerSize:]) == exifLabel {
			start := offset + int64(len(header))
			exif = io.NewSectionReader(file, start, max(end-start, 0))
		}
		offset = end
	}
	return exif, min(offset, file.Size())
}

// jpegEnds looks for the end marker, which need not be last: phones add a video or a depth map.
func jpegEnds(scan io.Reader) bool {
	bytes := bufio.NewReader(scan)
	for previous := byte(0); ; {
		current, err := bytes.ReadByte()
		if err != nil {
			return false
		}
		if previous == jpegFill && current == jpegEndOfImage {
			return true
		}
		previous = current
	}
}

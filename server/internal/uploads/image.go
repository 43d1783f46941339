package uploads

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"testing/iotest"

	"github.com/bep/imagemeta"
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

// measure decodes only an image's header, because its pixels could take 256 MiB. It also looks for the format's
// end marker, if there is one, because Chromium draws an image that is cut short as blank and reports no error.
func measure(name string, file *io.SectionReader, decode func(io.Reader) (image.Config, error), endMarker string) (dimensions, error) {
	// The decoder must not read ahead, so that the search starts just after the header and any thumbnail in it.
	rest := bufio.NewReader(io.NewSectionReader(file, 0, file.Size()))
	config, err := decode(iotest.OneByteReader(rest))
	if err != nil || config.Width == 0 || config.Height == 0 || endMarker != "" && !contains(rest, endMarker) {
		return dimensions{}, damagedImage(name)
	}

	width, height := config.Width, config.Height
	if max(width, height) > maxImageSide || width*height > maxImageSquare*maxImageSquare {
		return dimensions{}, fault.TooLarge.Errorf(
			"the image is %d × %d pixels; scale it down to at most %d on a side, and as many in all as %d × %[4]d",
			width, height, maxImageSide, maxImageSquare)
	}
	return dimensions{width, height}, nil
}

func contains(stream *bufio.Reader, marker string) bool {
	for {
		window, err := stream.Peek(stream.Size())
		if found := bytes.Contains(window, []byte(marker)); found || err != nil {
			return found
		}
		_, _ = stream.Discard(len(window) - len(marker)) // These bytes are buffered, so this cannot fail.
	}
}

func damagedImage(name string) error {
	return fault.Invalid.Errorf("the %s file is damaged or cut short; copy or save it again", name)
}

func inspectPNG(file *io.SectionReader) (dimensions, error) {
	// Browsers ignore an EXIF chunk that comes after the pixels.
	const maxMetadataSize = 4 << 20
	metadata, _, _ := bytes.Cut(readHead(file, maxMetadataSize), []byte("IDAT"))

	size, err := measure("PNG", file, png.DecodeConfig, "IEND")
	return size.oriented(bytes.NewReader(metadata), imagemeta.PNG), err
}

func inspectJPEG(file *io.SectionReader) (dimensions, error) {
	size, err := measure("JPEG", file, jpeg.DecodeConfig, "\xFF\xD9")
	return size.oriented(file, imagemeta.JPEG), err
}

// inspectWebP ignores any EXIF orientation, as Chromium does in this format.
func inspectWebP(file *io.SectionReader) (dimensions, error) {
	// A WebP has no end marker, but its first 8 bytes end with the size of the rest.
	const headerSize = 8
	if size := binary.LittleEndian.Uint32(readHead(file, headerSize)[4:]); int64(size) > file.Size()-headerSize {
		return dimensions{}, damagedImage("WebP")
	}
	return measure("WebP", file, webp.DecodeConfig, "")
}

// oriented swaps the sides of an image that its EXIF orientation turns by a quarter.
func (d dimensions) oriented(file io.ReadSeeker, format imagemeta.ImageFormat) dimensions {
	const firstSideways, lastSideways = 5, 8

	// Like a browser, this treats an image with unreadable EXIF as upright.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			if orientation, _ := tag.Value.(uint16); firstSideways <= orientation && orientation <= lastSideways {
				d.Width, d.Height = d.Height, d.Width
			}
			return imagemeta.ErrStopWalking
		},
	})
	return d
}

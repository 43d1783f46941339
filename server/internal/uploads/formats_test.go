package uploads

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"io"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/expect"
	"github.com/monorail/monorail/server/internal/uploads/testfile"
)

// Every image is stored 3 pixels wide and 2 high.
var (
	pngFile  = testfile.PNG(3, 2)
	jpegFile = encodeJPEG(3, 2)
	webpFile = testfile.RIFF("WEBP", testfile.RIFFChunk("VP8L", "\x2f\x02\x40\x00\x00pixels!"))

	glbFile  = testfile.GLB(testfile.Triangle)
	wavFile  = testfile.WAV(1)
	oggFile  = oggPage("\x01vorbis.") + oggPage("samples")
	mp3File  = "\xff\xfb\x90\x00" + strings.Repeat("\x00", 413)
	id3Tag   = "ID3\x04\x00\x00\x00\x00\x40\x00" + strings.Repeat("\x00", 0x40<<7)
	flacFile = "fLaC\x80\x00\x00\x22" + strings.Repeat("\x00", 0x22) + "\xff\xf8"
)

func encodeJPEG(width, height int) string {
	var file strings.Builder
	_ = jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)), nil)
	return file.String()
}

func oggPage(packet string) string {
	return "OggS" + strings.Repeat("\x00", 22) + string([]byte{1, byte(len(packet))}) + packet
}

func bigEndianEXIF(orientation string) string {
	return "MM\x00*\x00\x00\x00\x08" + "\x00\x01" + "\x01\x12\x00\x03\x00\x00\x00\x01\x00" + orientation + "\x00\x00"
}

func littleEndianEXIF(orientation string) string {
	return "II*\x00\x08\x00\x00\x00" + "\x01\x00" + "\x12\x01\x03\x00\x01\x00\x00\x00" + orientation + "\x00\x00\x00"
}

func jpegWithEXIF(exif string) string {
	return jpegFile[:2] + "\xff\xe1" + string([]byte{0, byte(8 + len(exif))}) + "Exif\x00\x00" + exif + jpegFile[2:]
}

func sidewaysPNG(exifOffset int) string {
	exif := bigEndianEXIF("\x06")
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(exif))), "eXIf"+exif...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return pngFile[:exifOffset] + string(chunk) + pngFile[exifOffset:]
}

var good = []struct {
	name, file, mediaType string
	shown                 dimensions
}{
	{"GLB", glbFile, "model/gltf-binary", dimensions{}},
	{"PNG", pngFile, "image/png", dimensions{3, 2}},
	{"PNG on its side", sidewaysPNG(strings.Index(pngFile, "IDAT") - 4), "image/png", dimensions{2, 3}},
	{"PNG turned too late", sidewaysPNG(strings.Index(pngFile, "IEND") - 4), "image/png", dimensions{3, 2}},
	{"JPEG", jpegFile, "image/jpeg", dimensions{3, 2}},
	{"JPEG upside down", jpegWithEXIF(bigEndianEXIF("\x03")), "image/jpeg", dimensions{3, 2}},
	{"JPEG on its side", jpegWithEXIF(bigEndianEXIF("\x05")), "image/jpeg", dimensions{2, 3}},
	{"JPEG on its other side", jpegWithEXIF(littleEndianEXIF("\x08")), "image/jpeg", dimensions{2, 3}},
	{"JPEG with broken EXIF", jpegWithEXIF("MM\x00*\xff\xff\xff\xff"), "image/jpeg", dimensions{3, 2}},
	{"JPEG and a phone's video", jpegFile + "....ftypmp42", "image/jpeg", dimensions{3, 2}},
	{"JPEG that mentions a PDF", jpegWithEXIF(bigEndianEXIF("\x01") + "%PDF-1.7"), "image/jpeg", dimensions{3, 2}},
	{"WebP", webpFile, "image/webp", dimensions{3, 2}},
	{"WAV", wavFile, "audio/wav", dimensions{}},
	{"WAV from a pipe", strings.Replace(wavFile, "data\x04\x00\x00\x00", "data\xff\xff\xff\xff", 1),
		"audio/wav", dimensions{}},
	{"Ogg", oggFile, "audio/ogg", dimensions{}},
	{"MP3", mp3File, "audio/mpeg", dimensions{}},
	{"MP3 with a tag", id3Tag + mp3File, "audio/mpeg", dimensions{}},
	{"MP3 with an empty tag", "ID3\x04\x00\x00\x00\x00\x00\x00" + mp3File, "audio/mpeg", dimensions{}},
	{"FLAC", flacFile, "audio/flac", dimensions{}},
}

func TestEachFormatIsRecognisedAndMeasuredAsABrowserShowsIt(t *testing.T) {
	folder := newFolder(t)
	for _, row := range good {
		t.Run(row.name, func(t *testing.T) {
			upload, err := add(folder, row.file, anything)
			expect.NoError(t, err)
			expect.Equal(t, "dimensions", upload.dimensions, row.shown)

			stored, mediaType, err := folder.Get(upload.Hash)
			expect.NoError(t, err)
			defer stored.Close()
			expect.Equal(t, "media type", mediaType, row.mediaType)
		})
	}
}

func TestAWrongOrBrokenFileIsExplainedAndNotKept(t *testing.T) {
	folder := newFolder(t)
	for _, row := range []struct{ as, file, want string }{
		{"", "", "the file is empty"},
		{"model", "<!doctype html><script>", "this is not a GLB model"},
		{"sound", "\xff\xfeU\x00T\x00F\x00", "this is not a WAV, Ogg, MP3 or FLAC sound"},
		{"model", pngFile, "this is an image, but a GLB model is needed"},
		{"image", glbFile, "this is a model, but a PNG, JPEG or WebP image is needed"},
		{"backdrop", wavFile, "this is a sound, but a GLB model, or a PNG, JPEG or WebP image is needed"},

		{"model", "\ufeff" + testfile.Triangle, "this is a .gltf text file; export it as glTF Binary (.glb)"},
		{"model", "Kaydara FBX Binary  \x00", "this is an FBX model"},
		{"model", "; FBX 7.4.0 project file", "this is an FBX model"},
		{"model", "# Blender\r\no Cube\r\nv -1.0 1.0 1.0\r\n", "this is an OBJ model"},
		{"model", "PK\x03\x04", "this is a zip archive; unpack it"},
		{"model", "version https://git-lfs.github.com/spec/v1\n", "this is a Git LFS pointer"},
		{"image", "<?xml version=\"1.0\"?>\n<svg>", "this is an SVG drawing; save it as a PNG, JPEG or WebP image"},
		{"sound", "\x00\x00\x00\x20ftypM4A ", "this is an M4A sound"},
		{"image", "GIF89a\x03\x00\x02\x00", "this is a GIF image"},
		{"image", "%PDF-1.7\n", "this is a PDF document"},
		{"image", "8BPS\x00\x01", "this is a Photoshop file"},
		{"image", "II*\x00\x08\x00\x00\x00", "this is a TIFF image"},
		{"image", "BM" + strings.Repeat("\x00", 12) + "\x28\x00\x00\x00", "this is a BMP image"},
		{"image", "\x00\x00\x00\x18ftypheic\x00\x00\x00\x00", "this is a HEIC image"},
		{"image", "\x00\x00\x00\x18ftypavif\x00\x00\x00\x00", "this is an AVIF image"},
		{"model", `<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema">`, "this is a COLLADA model"},
		{"sound", "FORM\x00\x00\x00\x20AIFFCOMM", "this is an AIFF sound"},
		{"sound", "<svg/>", "this is not a WAV, Ogg, MP3 or FLAC sound"},

		{"", glbFile[:50], "the model is cut short"},
		{"", pngFile[:20], "the PNG file is damaged or cut short; copy or save it again"},
		{"", pngFile[:len(pngFile)-14], "the PNG file is damaged"},
		{"", jpegFile[:len(jpegFile)-2], "the JPEG file is damaged"},
		{"", strings.TrimSuffix(jpegWithEXIF("a thumbnail\xff\xd9"), "\xff\xd9"), "the JPEG file is damaged"},
		{"", webpFile[:len(webpFile)-1], "the WebP file is damaged"},
		{"", testfile.WAV(2), "browsers cannot play; save it as PCM"},
		{"", oggPage("Speex   ") + oggPage("samples"), "not a Vorbis, Opus or FLAC sound"},
		{"", oggPage("\x80theora.") + oggPage("frames"), "not a Vorbis, Opus or FLAC sound"},
	} {
		_, err := add(folder, row.file, purposes[row.as])
		expectRefusal(t, err, fault.Invalid, row.want)
	}
	expect.Equal(t, "files", filesIn(t, folder), nil)
}

func TestAnImageMustFitInATexture(t *testing.T) {
	sized := func(width, height int) error {
		header := binary.LittleEndian.AppendUint32([]byte{0x2f}, uint32(width-1|(height-1)<<14))
		_, err := add(newFolder(t), testfile.RIFF("WEBP", testfile.RIFFChunk("VP8L", string(header))), anything)
		return err
	}
	expect.NoError(t, sized(8192, 8192))
	expect.NoError(t, sized(16384, 4096))
	expectRefusal(t, sized(8193, 8192), fault.TooLarge,
		"the image is 8193 × 8192 pixels; scale it down to at most 16384 on a side, and as many in all as 8192 × 8192")

	_, err := add(newFolder(t), testfile.PNG(1, 16385), anything)
	expectRefusal(t, err, fault.TooLarge, "the image is 1 × 16385 pixels")
}

func FuzzInspect(f *testing.F) {
	for _, row := range good {
		f.Add(row.file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		format, err := anything.admit([]byte(file[:min(len(file), headSize)]))
		if err == nil {
			_, err = format.inspect(io.NewSectionReader(strings.NewReader(file), 0, int64(len(file))))
		}
		if err != nil && fault.From(err).Code == fault.Internal {
			t.Errorf("the refusal is not explained: %v", err)
		}
	})
}

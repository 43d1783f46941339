package interchange_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange"
)

const soundFile = "OggS, and then a sound"

var soundHash = fmt.Sprintf("%x", sha256.Sum256([]byte(soundFile)))

// zipOf takes names and contents in turn.
func zipOf(entries ...string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := 0; i < len(entries); i += 2 {
		must(io.WriteString(must(archive.Create(entries[i])), entries[i+1]))
	}
	must(0, archive.Close())
	return out.String()
}

func TestAZipImportsAgainWhole(t *testing.T) {
	source := lopsided()
	source.Configs[0].Sound.Engine = soundHash
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(soundFile)), nil }
	uploads := []interchange.Upload{{Hash: soundHash, Extension: ".ogg", Open: open}}
	file := bytesOf(must(must(interchange.FormatNamed("zip")).Export(source, interchange.ExportOptions{Uploads: uploads})))

	var names []string
	for _, entry := range must(zip.NewReader(bytes.NewReader(file), int64(len(file)))).File {
		names = append(names, entry.Name)
	}
	expect(t, []string{"layout.json", "timetable.csv", "uploads/" + soundHash + ".ogg"}, names)

	result := imported(t, string(file), options{AddTrain: true})
	expect(t, exported(source, "json"), exported(result.Layout, "json"))
	expect(t, soundFile, string(must(io.ReadAll(must(result.Uploads[0].Open())))))
	expect(t, 0, len(result.Notes))
}

func TestNoZipIsMadeOfADamagedUpload(t *testing.T) {
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("OggS, and then noise")), nil }
	uploads := []interchange.Upload{{Hash: soundHash, Extension: ".ogg", Open: open}}
	_, err := must(interchange.FormatNamed("zip")).Export(lopsided(), interchange.ExportOptions{Uploads: uploads})
	expect(t, "the upload "+soundHash[:12]+"… is damaged in the data folder; upload the file again", fmt.Sprint(err))
}

func TestAZipThatWasPackedAgainInAFolderIsRead(t *testing.T) {
	file := zipOf("Line/", "", `Line\Layout.JSON`, exported(lopsided(), "json"), "__MACOSX/Line/._layout.json", "", "Line/notes.txt", "Hello")
	expectNote(t, imported(t, file, options{}), "Left out 1 other file: Line/notes.txt")
}

func TestABadZipIsRefused(t *testing.T) {
	whole := zipOf("layout.json", exported(lopsided(), "json"))
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	must(archive.CreateRaw(&zip.FileHeader{Name: "layout.json", Method: zip.Deflate, UncompressedSize64: 1 << 40}))
	must(0, archive.Close())

	expectRefusals(t, map[string]string{
		whole[:len(whole)/2]:                              "the zip is damaged or cut short",
		bomb.String():                                     "a zip may hold at most 512 MiB",
		zipOf("line.csv", cleanTable):                     "the zip has no layout.json",
		zipOf("[Content_Types].xml", ""):                  "this is a spreadsheet or a document; save it as CSV",
		zipOf("layout.json", `{"tracks": 1}`):             "layout.json: tracks: needs a list",
		zipOf("layout.json", "{}", "b/layout.json", "{}"): "b/layout.json: the zip has more than one layout",
		zipOf(soundHash+".ogg", "another sound"):          soundHash[:60] + ": was changed after the export",
	})
}

// endless stands for a body that never stops, and counts what was read of it.
type endless struct{ read int }

func (e *endless) Read(buffer []byte) (int, error) {
	e.read += len(buffer)
	return len(buffer), nil
}

func TestAFileThatIsDeclaredTooLargeIsRefusedUnread(t *testing.T) {
	for _, size := range []int64{129 << 20, 1 << 40} {
		var body endless
		_, err := interchange.ReadAll(&body, size)
		expect(t, fault.TooLarge, fault.From(err).Code)
		expect(t, true, body.read <= 4096)
	}
}

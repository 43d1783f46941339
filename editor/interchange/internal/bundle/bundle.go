// Package bundle reads and writes a zip of a layout with its uploads, for handing over.
package bundle

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"time"

	"github.com/monorail/monorail/editor/export"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
)

// MaxSize bounds a zip in bytes, packed and unpacked.
const MaxSize = 512 << 20

const (
	layoutName    = "layout.json"
	timetableName = "timetable.csv"
	uploadsFolder = "uploads"
)

// Upload is a model, an image or a sound that a layout refers to.
type Upload struct {
	Hash string
	// Extension starts with its dot.
	Extension string
	Open      func() (io.ReadCloser, error)
}

// written is the date of every entry, so that the same layout gives the same bytes.
var written = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

// Write returns a zip of the layout's export, its timetable and some uploads.
func Write(source *layout.Layout, sampleSpacing float64, uploads []Upload) ([]byte, error) {
	exported, err := export.JSON(source, sampleSpacing)
	if err != nil {
		return nil, err
	}

	var out bytes.Buffer
	p := packer{archive: zip.NewWriter(&out), left: MaxSize - 1<<20} // which leaves room for the zip's own directory
	err = cmp.Or(
		p.add(layoutName, zip.Deflate, bytes.NewReader(exported)),
		p.add(timetableName, zip.Deflate, bytes.NewReader(export.Timetable(source))),
	)
	for _, upload := range uploads {
		if err == nil {
			err = p.addUpload(upload)
		}
	}
	if err = cmp.Or(err, p.archive.Close()); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

type packer struct {
	archive *zip.Writer
	left    int64
}

// addUpload does not pack it: most are packed already, and a large one would take a long time.
func (p *packer) addUpload(upload Upload) error {
	content, err := upload.Open()
	if err != nil {
		return err
	}
	defer content.Close()

	sum := sha256.New()
	if err := p.add(uploadsFolder+"/"+upload.Hash+upload.Extension, zip.Store, io.TeeReader(content, sum)); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != upload.Hash {
		return fault.NotNow.Errorf("the upload %.12s… is damaged in the data folder; upload the file again", upload.Hash)
	}
	return nil
}

func (p *packer) add(name string, method uint16, content io.Reader) error {
	entry, err := p.archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: written})
	if err != nil {
		return err
	}
	size, err := io.Copy(entry, io.LimitReader(content, p.left+1))
	if p.left -= size; p.left < 0 {
		return tooLarge()
	}
	return err
}

func tooLarge() error {
	return fault.TooLarge.Errorf("a zip may hold at most %d MiB", MaxSize>>20)
}

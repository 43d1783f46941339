package uploads

import (
	"io"
	"path/filepath"

	"github.com/monorail/monorail/editor/interchange"
)

// AnyPurpose admits every kind of upload.
var AnyPurpose = purposes[""]

// ReadOnly returns the uploads of a data folder whose lock the caller does not hold. Nothing may be added to it.
func ReadOnly(dataFolder string) *Folder {
	return &Folder{stored: filepath.Join(dataFolder, folderName)}
}

// Among returns those of some files that are stored, ready to go in a zip.
func (f *Folder) Among(hashes []string) (found []interchange.Upload) {
	for _, hash := range hashes {
		file, _, err := f.Get(hash)
		if err != nil {
			continue
		}
		format, _ := detectFormat(readHead(file, signatureSize))
		file.Close()

		open := func() (io.ReadCloser, error) {
			file, _, err := f.Get(hash)
			return file, err
		}
		found = append(found, interchange.Upload{Hash: hash, Extension: format.extension, Open: open})
	}
	return found
}

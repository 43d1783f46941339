package uploads

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies the uploads of one data folder to another, and returns how many
// there are. Each is checked against its name on the way.
func Backup(dataFolder, target string) (count int, err error) {
	from, to := filepath.Join(dataFolder, folderName), filepath.Join(target, folderName)
	hashes, err := hashesIn(from)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	if err := os.Mkdir(to, 0o700); err != nil {
		return 0, err
	}

	for _, hash := range hashes {
		switch err := copyChecked(from, to, hash); {
		case err == nil:
			count++
		case !errors.Is(err, fs.ErrNotExist): // A running server may have just freed it.
			return 0, err
		}
	}
	return count, errors.Join(syncFolder(to), syncFolder(target))
}

func copyChecked(from, to, name string) error {
	source, err := os.Open(filepath.Join(from, name))
	if err != nil {
		return err
	}
	defer source.Close()
	copied, err := os.Create(filepath.Join(to, name))
	if err != nil {
		return err
	}

	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(copied, hash), source)
	if err == nil && hex.EncodeToString(hash.Sum(nil)) != name {
		err = fmt.Errorf("%s is damaged; delete it, and upload the file again", source.Name())
	}
	return errors.Join(err, copied.Sync(), copied.Close())
}

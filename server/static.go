package server

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/go-chi/chi/v5"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/static"
)

const cacheForever = "max-age=31536000, immutable"

// mediaTypes are listed here because the system's own table can be wrong: some
// Windows machines call JavaScript plain text, which browsers refuse to run.
var mediaTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// staticFiles serves the static files under a prefix that holds a hash of them all,
// so that a browser may keep them for ever.
type staticFiles struct {
	prefix string
	files  map[string]staticFile
}

type staticFile struct {
	plain   []byte
	gzipped func() []byte
}

func loadStaticFiles(client fs.FS) (*staticFiles, error) {
	loaded := &staticFiles{files: map[string]staticFile{}}
	hash := sha256.New()
	for _, source := range []fs.FS{static.Files, client} {
		err := fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, err error) error {
			if err != nil || mediaTypes[path.Ext(name)] == "" {
				return err
			}
			plain, err := fs.ReadFile(source, name)
			gzipped := sync.OnceValue(func() []byte { return compress(plain) })
			loaded.files[name] = staticFile{plain: plain, gzipped: gzipped}
			fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(plain))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	loaded.prefix = fmt.Sprintf("/static/%x", hash.Sum(nil)[:6])
	return loaded, nil
}

// compress cannot fail: its level is valid, and it writes to memory.
func compress(plain []byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write(plain)
	_ = writer.Close()
	return packed.Bytes()
}

func (s *staticFiles) serve(w http.ResponseWriter, r *http.Request) error {
	name := chi.URLParam(r, "*")
	file, exists := s.files[name]
	if !exists || !strings.HasPrefix(r.URL.Path, s.prefix+"/") {
		return fault.Missing.Errorf("there is no such file in this version; reload the page")
	}

	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", "public, "+cacheForever)
	w.Header().Set("Vary", "Accept-Encoding")
	body := file.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		body = file.gzipped()
	}
	_, _ = w.Write(body) // A failed write means that the client has gone.
	return nil
}

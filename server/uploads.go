package server

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"slices"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/server/internal/uploads"
)

// uploadPatience is how long an upload may send nothing. One that keeps coming may take any time.
const uploadPatience = time.Minute

func (s *Server) upload(w http.ResponseWriter, r *http.Request) error {
	purpose, err := uploads.PurposeNamed(r.URL.Query().Get("as"))
	if err != nil {
		return err
	}
	if _, err := s.layoutName(r); err != nil {
		return err
	}
	if err := purpose.CheckSize(r.ContentLength); err != nil {
		return err
	}

	body := patientReader{body: r.Body, connection: http.NewResponseController(w)}
	upload, err := s.uploads.Add(body, r.ContentLength, purpose)
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusCreated, upload)
	return nil
}

// patientReader reads a body until it stalls, and blames its errors on the request and not on the disk.
type patientReader struct {
	body       io.Reader
	connection *http.ResponseController
}

func (p patientReader) Read(buffer []byte) (int, error) {
	_ = p.connection.SetReadDeadline(time.Now().Add(uploadPatience)) // With no deadlines, it just waits.
	count, err := p.body.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = unreadable(err)
	}
	return count, err
}

// download serves an upload only through a layout that refers to it, so that
// whoever may see one layout cannot read the files of another.
func (s *Server) download(w http.ResponseWriter, r *http.Request) error {
	source, err := s.load(r)
	if err != nil {
		return err
	}
	hash := chi.URLParam(r, "hash")
	if !slices.Contains(source.Assets(), hash) {
		return fault.Missing.Errorf("this layout does not use the file %.64q", hash)
	}

	file, mediaType, err := s.uploads.Get(hash)
	if errors.Is(err, fs.ErrNotExist) {
		return fault.Missing.Errorf("%s", notHere(hash))
	}
	if err != nil {
		return err
	}
	defer file.Close()

	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", "attachment")
	w.Header().Set("Content-Security-Policy", "sandbox; default-src 'none'")
	w.Header().Set("Cache-Control", "private, "+cacheForever)
	w.Header().Set("ETag", `"`+hash+`"`)
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}

func notHere(hash string) string {
	return fmt.Sprintf("the file %.12s… is not on this server; upload it again", hash)
}

package server

import (
	"context"
	"mime"
	"net/http"
	"strings"
	"unicode"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/export"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/server/internal/store"
)

func (s *Server) health(w http.ResponseWriter, r *http.Request) error {
	if err := s.store.Check(r.Context()); err != nil {
		return fault.NotSaved.Errorf("the database does not answer: %v", err)
	}
	writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
	return nil
}

func listing(list func(context.Context) ([]store.Summary, error)) func(http.ResponseWriter, *http.Request) error {
	type entry struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
	return func(w http.ResponseWriter, r *http.Request) error {
		summaries, err := list(r.Context())
		if err != nil {
			return err
		}
		entries := make([]entry, len(summaries))
		for i, summary := range summaries {
			entries[i] = entry{ID: summary.ID, Name: summary.Name}
		}
		writeJSON(w, http.StatusOK, map[string]any{"layouts": entries})
		return nil
	}
}

// describeLayout also tells a browser why its socket was refused, which the handshake does not.
func (s *Server) describeLayout(w http.ResponseWriter, r *http.Request) error {
	name, err := s.layoutName(r)
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, map[string]any{"id": layoutID(r), "name": name, "role": roleOf(r)})
	return nil
}

func (s *Server) importLayout(w http.ResponseWriter, r *http.Request) error {
	file, err := readBody(w, r, layout.MaxFileSize)
	if err != nil {
		return err
	}
	source, warnings, err := layout.Decode(file)
	if err != nil {
		return err
	}
	id, err := s.create(r.Context(), source)
	if err != nil {
		return err
	}

	w.Header().Set("Location", editorPath(id))
	writeJSON(w, http.StatusCreated, struct {
		ID       string   `json:"id"`
		Warnings []string `json:"warnings,omitempty"`
	}{id, append(warnings, s.missingUploads(source)...)})
	return nil
}

func (s *Server) deleteLayout(w http.ResponseWriter, r *http.Request) error {
	if err := s.delete(r.Context(), layoutID(r)); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s *Server) exportLayout(w http.ResponseWriter, r *http.Request) error {
	format, err := export.FormatNamed(r.URL.Query().Get("format"))
	if err != nil {
		return err
	}
	source, err := s.load(r)
	if err != nil {
		return err
	}

	name := fileName(source.Name) + format.Extension
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	w.Header().Set("Content-Type", format.MediaType)
	_, _ = w.Write(format.Write(source)) // A failed write means that the client has gone.
	return nil
}

// fileName makes a layout's name safe on every file system.
func fileName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
	})
	if len(words) == 0 {
		return "layout"
	}
	const longest = 60 // characters, which leaves even those of four bytes under the usual 255
	return shortened(strings.Join(words, "-"), longest)
}

func (s *Server) runCommand(w http.ResponseWriter, r *http.Request) error {
	body, err := readBody(w, r, maxCommandSize)
	if err != nil {
		return err
	}
	command, err := editor.ParseCommand(body)
	if err != nil {
		return err
	}
	reply, err := s.hub.Execute(layoutID(r), command, roleOf(r))
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, reply)
	return nil
}

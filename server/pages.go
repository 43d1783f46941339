package server

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/monorail/monorail/editor"
	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
	"github.com/monorail/monorail/editor/samples"
	"github.com/monorail/monorail/web"
)

func editorPath(id string) string {
	return "/layouts/" + url.PathEscape(id)
}

func seeOther(w http.ResponseWriter, r *http.Request, path string) error {
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}

func (s *Server) homePage(w http.ResponseWriter, r *http.Request) error {
	summaries, err := s.store.List(r.Context())
	if err != nil {
		return err
	}

	page := web.Home{Assets: s.static.prefix, Samples: samples.All()}
	for _, summary := range summaries {
		page.Layouts = append(page.Layouts, web.Listing(summary))
	}
	if id := r.URL.Query().Get("deleted"); id != "" {
		if name, deleted, _ := s.store.Name(r.Context(), id); deleted {
			page.Deleted = &web.Listing{ID: id, Name: name}
		}
	}
	writePage(w, r, http.StatusOK, web.HomePage(page))
	return nil
}

func (s *Server) editorPage(w http.ResponseWriter, r *http.Request) error {
	name, err := s.layoutName(r)
	if err != nil {
		return err
	}
	writePage(w, r, http.StatusOK, web.EditorPage(web.Editor{Assets: s.static.prefix, ID: layoutID(r), Name: name}))
	return nil
}

func (s *Server) plan(w http.ResponseWriter, r *http.Request) error {
	source, revision, err := s.store.Load(r.Context(), layoutID(r))
	if err != nil {
		return err
	}
	if r.URL.Query().Get("revision") == strconv.FormatInt(revision, 10) {
		w.Header().Set("Cache-Control", "private, "+cacheForever)
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	return web.Plan(source).Render(r.Context(), w)
}

func (s *Server) signIn(w http.ResponseWriter, r *http.Request) error {
	token, err := formValue(w, r, "token")
	if err != nil {
		return err
	}
	if err := s.policy.SignIn(w, r, token); err != nil {
		return err
	}
	return seeOther(w, r, "/")
}

func (s *Server) createFromForm(w http.ResponseWriter, r *http.Request) error {
	sample, err := formValue(w, r, "sample")
	if err != nil {
		return err
	}
	source, err := samples.Layout(sample)
	if err != nil {
		return err
	}
	id, err := s.createBeside(r, source, source.Name)
	if err != nil {
		return err
	}
	return seeOther(w, r, editorPath(id))
}

func (s *Server) duplicateFromForm(w http.ResponseWriter, r *http.Request) error {
	source, _, err := s.store.Load(r.Context(), layoutID(r))
	if err != nil {
		return err
	}
	const longest = 180 // characters, which leaves room for the suffixes within the limit on a name
	if _, err := s.createBeside(r, source, shortened(source.Name, longest)+" copy"); err != nil {
		return err
	}
	return seeOther(w, r, "/")
}

// createBeside stores a layout under a name, numbered if the list has it already.
func (s *Server) createBeside(r *http.Request, source *layout.Layout, name string) (id string, err error) {
	summaries, err := s.store.List(r.Context())
	if err != nil {
		return "", err
	}
	taken := map[string]bool{}
	for _, summary := range summaries {
		taken[summary.Name] = true
	}

	source.Name = name
	for number := 2; taken[source.Name]; number++ {
		source.Name = name + " " + strconv.Itoa(number)
	}
	return s.store.Create(r.Context(), source)
}

func shortened(name string, longest int) string {
	characters := []rune(name)
	return string(characters[:min(len(characters), longest)])
}

func (s *Server) renameFromForm(w http.ResponseWriter, r *http.Request) error {
	name, err := formValue(w, r, "name")
	if err != nil {
		return err
	}
	if name == "" {
		return fault.Invalid.At("name", "needs at least one character")
	}

	op := map[string]any{"op": "set", "kind": "layout", "fields": map[string]string{"name": name}}
	body, err := json.Marshal(map[string]any{"type": "edit", "label": "Rename layout", "ops": []any{op}})
	if err != nil {
		return err
	}
	command, err := editor.ParseCommand(body)
	if err != nil {
		return err
	}

	_, err = s.hub.Execute(layoutID(r), command)
	if problem := fault.From(err); problem.Code == fault.Invalid {
		// The person filled in a form, and knows nothing of ops.
		return fault.Invalid.Errorf("%s", strings.TrimPrefix(problem.Message, "ops[0].fields."))
	}
	if err != nil {
		return err
	}
	return seeOther(w, r, "/")
}

func (s *Server) deleteFromForm(w http.ResponseWriter, r *http.Request) error {
	if err := s.delete(r.Context(), layoutID(r)); err != nil {
		return err
	}
	return seeOther(w, r, "/?deleted="+url.QueryEscape(layoutID(r)))
}

func (s *Server) restoreFromForm(w http.ResponseWriter, r *http.Request) error {
	if err := s.store.Restore(r.Context(), layoutID(r)); err != nil {
		return err
	}
	return seeOther(w, r, "/")
}

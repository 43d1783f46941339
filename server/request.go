package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange"
)

// maxFormSize is in bytes.
const maxFormSize = 1 << 20

func layoutID(r *http.Request) string {
	return chi.URLParam(r, "id")
}

// layoutName fails unless the request's layout exists and is not deleted.
func (s *Server) layoutName(r *http.Request) (string, error) {
	name, deleted, err := s.store.Name(r.Context(), layoutID(r))
	if err == nil && deleted {
		return "", inBin(fmt.Sprintf("the layout %.60q is in the bin, from where its owner can restore it", name))
	}
	return name, err
}

func inBin(message string) error {
	return &fault.Error{Code: fault.Missing, Message: message, InBin: true}
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	if r.ContentLength > limit {
		return nil, unreadable(&http.MaxBytesError{Limit: limit})
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if err != nil {
		return nil, unreadable(err)
	}
	return body, nil
}

// readJSON reads a small object into a struct.
func readJSON(w http.ResponseWriter, r *http.Request, object any) error {
	body, err := readBody(w, r, maxFormSize)
	if err != nil {
		return err
	}
	err = json.Unmarshal(body, object)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fault.Invalid.At(strings.ToLower(wrong.Field), "cannot be this %s", wrong.Value)
	}
	if err != nil {
		return fault.Invalid.Errorf("the request needs a JSON object")
	}
	return nil
}

// formValue reads a field of the form or the query. Unlike the request's own
// method, it does not take a form that it cannot read for an empty one.
func formValue(w http.ResponseWriter, r *http.Request, name string) (string, error) {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormSize)
	if err := r.ParseForm(); err != nil {
		return "", unreadable(err)
	}
	if err := r.ParseMultipartForm(maxFormSize); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return "", unreadable(err)
	}

	value := r.Form.Get(name)
	if !utf8.ValidString(value) {
		return "", fault.Invalid.At(name, "needs UTF-8 text")
	}
	return strings.TrimSpace(value), nil
}

func unreadable(err error) error {
	if _, explained := errors.AsType[*fault.Error](err); explained {
		return err
	}
	if over, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return fault.TooLarge.Errorf("the request may have at most %d MiB", over.Limit>>20)
	}
	return fault.Invalid.Errorf("the request could not be read: %v", err)
}

// queryNumber returns nil if the query does not have it.
func queryNumber(query url.Values, name string) (*float64, error) {
	if query.Get(name) == "" {
		return nil, nil
	}
	number, err := strconv.ParseFloat(query.Get(name), 64)
	if err != nil {
		return nil, fault.Invalid.At(name, "needs a number, not %.40q", query.Get(name))
	}
	return &number, nil
}

// queryFlag takes a name with no value for true.
func queryFlag(query url.Values, name string) (bool, error) {
	if query.Get(name) == "" {
		return query.Has(name), nil
	}
	flag, err := strconv.ParseBool(query.Get(name))
	if err != nil {
		return false, fault.Invalid.At(name, "needs true or false, not %.40q", query.Get(name))
	}
	return flag, nil
}

func queryAxes(query url.Values) interchange.Axes {
	return interchange.Axes{Units: query.Get("units"), Up: query.Get("up"), Hand: query.Get("hand")}
}

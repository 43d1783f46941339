// Package fault holds the errors that a user can act on. Each has one of a
// handful of codes, which the server maps to an HTTP status in one place.
package fault

import (
	"errors"
	"fmt"
)

// Code is the kind of an [Error].
type Code string

// The codes.
const (
	Invalid      Code = "invalid"      // the input is wrong
	Unauthorized Code = "unauthorized" // the token is missing or wrong
	Forbidden    Code = "forbidden"    // the request comes from a foreign page or host, or its role rules it out
	Missing      Code = "missing"      // what it names does not exist
	NotNow       Code = "not_now"      // it is well formed, but the present state rules it out
	TooLarge     Code = "too_large"    // it is past a limit
	TooMany      Code = "too_many"     // the server has no room for it at present
	NotSaved     Code = "not_saved"    // the store could not write it
	Internal     Code = "internal"     // the program is at fault
)

// Error names a place in the input and what is wrong there.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// InBin says that what is missing is a layout that can still be restored.
	InBin bool `json:"inBin,omitempty"`
}

func (e *Error) Error() string {
	return e.Message
}

// Errorf returns an error with this code.
func (c Code) Errorf(format string, args ...any) error {
	return &Error{Code: c, Message: fmt.Sprintf(format, args...)}
}

// At returns an error with this code about a place, such as tracks[0].name.
func (c Code) At(place, format string, args ...any) error {
	if place == "" {
		return c.Errorf(format, args...)
	}
	return c.Errorf("%s: %s", place, fmt.Sprintf(format, args...))
}

// From returns the [Error] in a chain. Any other error is the program's own,
// and its text is not for users.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return &Error{Code: Internal, Message: "something went wrong in the server; its log has the cause"}
}

// Package expect holds the assertions that the server's tests share.
package expect

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// Equal wants two values to be exactly alike.
func Equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	compare(t, what, got, want)
}

// Near allows for the microsecond by which a room oversleeps, in which the train goes 0.001 cm.
func Near[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	compare(t, what, got, want, cmpopts.EquateApprox(0, 0.002))
}

// NoError ends the test if there is one.
func NoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func compare(t *testing.T, what string, got, want any, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, options...); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

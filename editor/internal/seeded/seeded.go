// Package seeded makes property tests draw the same cases in every run.
package seeded

import (
	"flag"
	"log"
	"testing"
)

// Run is the body of a TestMain, in a package whose tests use rapid. -rapid.seed picks other cases.
func Run(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

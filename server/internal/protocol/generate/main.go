// Command generate writes the client's types for journeys and messages from the Go ones.
package main

import (
	"log"
	"os"
	"path/filepath"
	"reflect"

	"github.com/monorail/monorail/editor/ride"
)

// root is the client's sources, as seen from where go generate runs this.
const root = "../../../web/src"

func main() {
	names := newNames()

	journeys := names.newFile(`import type { Vec3 } from "../document/records.generated";`)
	journeys.declare(reflect.TypeFor[ride.Journey](), reflect.TypeFor[ride.State](), reflect.TypeFor[ride.Pose]())
	write("ride/journey.generated.ts", journeys)
}

func write(path string, f *file) {
	if err := os.WriteFile(filepath.Join(root, path), []byte(f.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

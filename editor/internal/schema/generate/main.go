// Command generate writes, from the table of fields, the client's document
// types, its copy of the table, and the reference page of the fields.
package main

import (
	"log"
	"os"
	"path/filepath"
)

// root is the project's folder, as seen from where go generate runs this.
const root = "../../.."

func main() {
	outputs := map[string]string{
		"web/src/core/document/records.generated.ts": recordTypes(),
		"web/src/core/document/fields.generated.ts":  fieldTable(),
		"docs/layout-fields.md":                      referencePage(),
	}
	for path, text := range outputs {
		if err := os.WriteFile(filepath.Join(root, path), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

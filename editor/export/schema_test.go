package export_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/monorail/monorail/editor/export"
)

func validator(t *testing.T) func([]byte) error {
	published, err := jsonschema.NewCompiler().Compile("../../docs/layout.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(file []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(file))
		if err != nil {
			return err
		}
		return published.Validate(value)
	}
}

func TestEverySampleAndItsExportFitsTheSchema(t *testing.T) {
	validate := validator(t)
	samples, _ := filepath.Glob("../samples/*.json")
	vectors, _ := filepath.Glob("../testdata/vectors/*.layout.json")
	if len(samples) == 0 || len(vectors) == 0 {
		t.Fatal("the samples or the vectors are missing")
	}

	for _, path := range append(append(samples, vectors...), "../interchange/testdata/lopsided.json") {
		file := readFile(t, path)
		sampled, err := export.JSON(decode(t, file), 5000)
		if err != nil {
			t.Fatal(err)
		}
		for _, written := range [][]byte{file, writeJSON(t, decode(t, file)), sampled} {
			if err := validate(written); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
	for seed := range 10 {
		if err := validate(writeJSON(t, decode(t, rapid.Custom(drawExtremeFile).Example(seed)))); err != nil {
			t.Errorf("the extreme layout %d: %v", seed, err)
		}
	}
}

func TestTheSchemaRefusesWhatIsWrong(t *testing.T) {
	validate := validator(t)
	file := string(writeJSON(t, decode(t, readFile(t, "../interchange/testdata/lopsided.json"))))
	for _, change := range [][2]string{
		{`"stop": "timed"`, `"stop": "never"`},
		{`"wait": 10`, `"wait": -1`},
		{`"closed": false`, `"closd": false`},
		{`"inputKey"`, `"key"`},
		{`"position": [`, `"position": [1,`},
		{`"track": "main", "point"`, `"track": "main", "position": [0,0,0], "point"`},
	} {
		if !strings.Contains(file, change[0]) || validate([]byte(strings.Replace(file, change[0], change[1], 1))) == nil {
			t.Errorf("%s in place of %s is not refused", change[1], change[0])
		}
	}
}

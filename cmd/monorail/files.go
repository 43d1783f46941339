package main

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/layout"
)

// standardStream stands for standard input or output in place of a file's name.
const standardStream = "-"

// readLayout reads a layout file, and keeps its warnings.
func (p *program) readLayout(name string) (*layout.Layout, error) {
	data, err := p.readFile(name)
	if err != nil {
		return nil, fault.Invalid.At(name, "%v", withoutPath(err))
	}
	source, warnings, err := layout.Decode(data)
	p.warnings = append(p.warnings, warnings...)
	return source, err
}

// readFile stops one byte past the limit, which is enough for the file to be refused.
func (p *program) readFile(name string) ([]byte, error) {
	input := p.stdin
	if name != standardStream {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		input = file
	}
	return io.ReadAll(io.LimitReader(input, layout.MaxFileSize+1))
}

func (p *program) writeFile(name string, data []byte) error {
	if name == standardStream {
		_, err := p.stdout.Write(data)
		return err
	}
	if err := os.WriteFile(name, data, 0o644); err != nil {
		return fault.Invalid.At(name, "%v", withoutPath(err))
	}
	return nil
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

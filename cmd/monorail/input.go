package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/monorail/monorail/editor/fault"
	"github.com/monorail/monorail/editor/interchange"
)

// standardStream stands for standard input or output in place of a file's name.
const standardStream = "-"

// readLayout reads a layout file or its zip, and keeps its warnings.
func (p *program) readLayout(name string) (*interchange.Imported, error) {
	file, err := p.readFile(name)
	if err != nil {
		return nil, err
	}
	read, err := interchange.ReadLayout(file)
	if err != nil {
		return nil, err
	}
	p.warnings = append(p.warnings, read.Warnings...)
	return read, nil
}

func (p *program) readFile(name string) ([]byte, error) {
	input, size := p.stdin, int64(-1)
	if name != standardStream {
		file, err := os.Open(name)
		if err != nil {
			return nil, fault.Invalid.At(name, "%v", withoutPath(err))
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil {
			size = info.Size()
		}
		input = file
	}

	data, err := interchange.ReadAll(input, size)
	if err != nil {
		return nil, fault.Invalid.At(name, "%v", withoutPath(err))
	}
	return data, nil
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

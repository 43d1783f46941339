package godot

import (
	"regexp"
	"strings"

	"github.com/monorail/monorail/editor/spline"
	"github.com/monorail/monorail/editor/text"
)

// section is a heading in square brackets, and the properties under it.
type section struct {
	line       text.Line
	kind       string
	attributes map[string]string
	properties map[string]value
}

// value is a property's text. One that is missing has no line.
type value struct {
	line    text.Line
	written string
}

var attribute = regexp.MustCompile(`(\w+)\s*=\s*("(?:[^"\\]|\\.)*"|\w+\s*\([^)]*\)|[^\s\]]+)`)

// parse cuts a scene into its sections. A value can run over many lines, and a script in one can look like anything.
func parse(scene string) ([]*section, error) {
	var sections []*section
	var count text.Counter
	start := Signature.FindStringIndex(scene)[0]
	line := text.Line(1 + strings.Count(scene[:start], "\n"))

	for rest := scene[start:]; rest != ""; line++ {
		rest = strings.TrimLeft(rest, " \t")
		if strings.HasPrefix(rest, ";") {
			_, rest, _ = strings.Cut(rest, "\n")
			continue
		}
		end, err := line.Until(rest, "\n")
		if err != nil {
			return nil, err
		}

		statement := strings.TrimSpace(rest[:end])
		name, written, isProperty := strings.Cut(statement, "=")
		switch {
		case strings.HasPrefix(statement, "["):
			sections, err = append(sections, newSection(line, statement)), count.Object(line)
		case isProperty && len(sections) > 0:
			sections[len(sections)-1].properties[text.Unquote(name)] = value{line, strings.TrimSpace(written)}
			err = count.Property(line)
		case strings.HasPrefix(statement, "<<<<<<<"):
			err = line.Errorf("there is a merge conflict here")
		case statement != "":
			err = line.Errorf("needs a heading or a property, not %.40q", statement)
		}
		if err != nil {
			return nil, err
		}

		line += text.Line(strings.Count(rest[:end], "\n"))
		rest = rest[min(end+1, len(rest)):]
	}
	return sections, nil
}

func newSection(line text.Line, heading string) *section {
	const maxAttributes = 32 // Godot has about a dozen.
	kind, rest, _ := strings.Cut(strings.Trim(heading, "[] "), " ")
	s := &section{line: line, kind: kind, attributes: map[string]string{}, properties: map[string]value{}}
	for _, match := range attribute.FindAllStringSubmatch(rest, maxAttributes) {
		s.attributes[match[1]] = text.Unquote(match[2])
	}
	return s
}

// call splits such as Vector3(1, 2, 3) into its name and what is in the brackets.
func (v value) call() (name, arguments string) {
	name, arguments, _ = strings.Cut(v.written, "(")
	return strings.TrimSpace(name), strings.TrimSpace(strings.TrimSuffix(arguments, ")"))
}

// numbers reads the arguments of a call. They must come in whole groups of a size.
func (v value) numbers(group int) ([]float64, error) {
	name, arguments := v.call()
	if v.line != 0 && !strings.HasSuffix(v.written, ")") {
		return nil, v.line.Errorf("needs numbers in brackets, not %.40q", v.written)
	}
	if err := v.line.CheckValues(strings.Count(arguments, ",")); err != nil {
		return nil, err
	}

	var numbers []float64
	for written := range strings.SplitSeq(strings.TrimSuffix(arguments, ","), ",") {
		if arguments == "" {
			break
		}
		number, err := v.line.Number(written)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, number)
	}
	if len(numbers)%group != 0 {
		return nil, v.line.Errorf("%.40s needs numbers in groups of %d, and has %d", name, group, len(numbers))
	}
	return numbers, nil
}

func (v value) vector(usual spline.Vec3) (spline.Vec3, error) {
	n, err := v.numbers(3)
	if len(n) == 0 {
		return usual, err
	}
	return vectorAt(n, 0), nil
}

func vectorAt(numbers []float64, i int) spline.Vec3 {
	return spline.Vec3{X: numbers[i], Y: numbers[i+1], Z: numbers[i+2]}
}

// members reads a dictionary.
func (v value) members() (map[string]value, error) {
	inner := strings.TrimSuffix(strings.TrimPrefix(v.written, "{"), "}")
	members := map[string]value{}
	for line := v.line; strings.TrimSpace(inner) != ""; {
		end, err := line.Until(inner, ",")
		if err != nil {
			return nil, err
		}
		colon, err := line.Until(inner[:end], ":")
		if err != nil || colon == end {
			return nil, line.Errorf("needs a name and a value, not %.40q", strings.TrimSpace(inner[:end]))
		}
		at := line + text.Line(strings.Count(inner[:colon], "\n"))
		name := strings.TrimPrefix(strings.TrimSpace(inner[:colon]), "&")
		members[text.Unquote(name)] = value{at, strings.TrimSpace(inner[colon+1 : end])}
		if err := v.line.CheckValues(len(members)); err != nil {
			return nil, err
		}

		line += text.Line(strings.Count(inner[:end], "\n"))
		inner = inner[min(end+1, len(inner)):]
	}
	return members, nil
}

// metadata returns a node's, as either version writes it.
func (s *section) metadata() (map[string]string, error) {
	members, err := s.properties["__meta__"].members()
	data := map[string]string{}
	for name, member := range members {
		data[name] = text.Unquote(member.written)
	}
	for property, member := range s.properties {
		if name, isMetadata := strings.CutPrefix(property, "metadata/"); isMetadata {
			data[name] = text.Unquote(member.written)
		}
	}
	return data, err
}

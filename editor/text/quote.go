package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Quote writes text in double quotes on one line, with the escapes that Unreal, Godot and YAML all read.
func Quote(plain string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, character := range plain {
		switch {
		case character == '"' || character == '\\':
			quoted.WriteString(`\` + string(character))
		case unicode.In(character, unicode.Cc, unicode.Zl, unicode.Zp) || character == 0xFEFF || character>>1 == 0xFFFF>>1:
			fmt.Fprintf(&quoted, `\u%04x`, character)
		default:
			quoted.WriteRune(character)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}

var escapes = map[byte]rune{'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f'}

// Unquote reads what [Quote] or an engine wrote. Text with no quotes is returned as it is.
func Unquote(written string) string {
	written = strings.TrimSpace(written)
	if len(written) < 2 || written[0] != '"' || written[len(written)-1] != '"' {
		return written
	}

	var units []uint16
	for rest := written[1 : len(written)-1]; rest != ""; {
		before, after, isEscape := strings.Cut(rest, `\`)
		units = append(units, utf16.Encode([]rune(before))...)
		rest = after
		if !isEscape || after == "" {
			break
		}
		if code, err := strconv.ParseUint(after[1:min(len(after), 5)], 16, 16); after[0] == 'u' && len(after) >= 5 && err == nil {
			units, rest = append(units, uint16(code)), after[5:]
		} else if character, isControl := escapes[after[0]]; isControl {
			units, rest = append(units, uint16(character)), after[1:]
		} else if after[0] == '\\' {
			units, rest = append(units, '\\'), after[1:]
		}
	}
	return string(utf16.Decode(units))
}

// Until returns the index of the first of some bytes that is outside all quotes and brackets, or else the text's length.
// It fails on a quote or a bracket that is not closed.
func (l Line) Until(written, stops string) (int, error) {
	depth, quoted := 0, false
	for i := 0; i < len(written); i++ {
		switch character := written[i]; {
		case quoted && character == '\\':
			i++
		case character == '"':
			quoted = !quoted
		case quoted:
		case depth == 0 && strings.IndexByte(stops, character) >= 0:
			return i, nil
		case character == '(' || character == '[' || character == '{':
			if depth++; depth > MaxDepth {
				return 0, l.Errorf("brackets may be nested at most %d deep", MaxDepth)
			}
		case character == ')' || character == ']' || character == '}':
			depth = max(depth-1, 0)
		}
	}
	if depth > 0 || quoted {
		return 0, l.Errorf("a quote or a bracket is not closed; the text may have been cut short")
	}
	return len(written), nil
}

// Split cuts text at each separator that is outside all quotes and brackets, and leaves out what is blank.
func (l Line) Split(written, separators string) (parts []string, err error) {
	for written != "" {
		end, err := l.Until(written, separators)
		if err != nil {
			return nil, err
		}
		if part := strings.TrimSpace(written[:end]); part != "" {
			parts = append(parts, part)
		}
		if err := l.CheckValues(len(parts)); err != nil {
			return nil, err
		}
		written = written[min(end+1, len(written)):]
	}
	return parts, nil
}

// Package spreadsheet keeps names as text in a spreadsheet.
package spreadsheet

import (
	"regexp"
	"strings"
	"unicode"
)

// Text puts an apostrophe before a name that a spreadsheet would take for a formula, a number, a date or a truth value.
func Text(name string) string {
	trimmed := strings.TrimSpace(name)
	if trimmed == "" {
		return name
	}
	startsWithLetter := strings.IndexFunc(name, unicode.IsLetter) == 0
	if startsWithLetter && !readsAsValue.MatchString(trimmed) {
		return name
	}
	return "'" + name
}

// Name is the inverse of [Text].
func Name(text string) string {
	if name := strings.TrimPrefix(text, "'"); Text(name) == text {
		return name
	}
	return text
}

const months = `jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|` +
	`nov(ember)?|dec(ember)?`

// readsAsValue matches what starts with a letter and is converted all the same: TRUE, "March 3", "SEPT2".
var readsAsValue = regexp.MustCompile(
	`(?i)^(true|false|(` + months + `)[ ./-]*\d[\d ,./-]*)$`,
)

package ir

import "strings"

// An EnumDef names the values of an integer.
type EnumDef struct {
	Name  string
	Cases []EnumCase
	// Separator, if not empty, makes this a set of bits, and stands between their names. In a set, a group is written in
	// place of its members if GroupsFirst is set, and beside them otherwise.
	Separator   string
	GroupsFirst bool
	// Unquoted says that several bits are written as a list of keywords rather than as one string.
	Unquoted bool
}

// An EnumCase is a value and its text.
type EnumCase struct {
	Text  string
	Value uint64
	// Group marks a case of a set that stands for other cases.
	Group bool
}

// IsBits reports whether values are sets of bits.
func (e *EnumDef) IsBits() bool { return e.Separator != "" }

// Lookup returns the value of one case.
func (e *EnumDef) Lookup(text string) (uint64, bool) {
	for i := range e.Cases {
		if e.Cases[i].Text == text {
			return e.Cases[i].Value, true
		}
	}
	return 0, false
}

// Parse returns the value of a case or, for a set of bits, of several with the separator between them.
func (e *EnumDef) Parse(text string) (uint64, bool) {
	if !e.IsBits() {
		return e.Lookup(text)
	}
	var value uint64
	for part := range strings.SplitSeq(text, strings.TrimSpace(e.Separator)) {
		bits, ok := e.Lookup(strings.TrimSpace(part))
		if !ok {
			return 0, false
		}
		value |= bits
	}
	return value, true
}

// Valid reports whether a value is a case, or a set of known bits.
func (e *EnumDef) Valid(value uint64) bool {
	var known uint64
	for _, c := range e.Cases {
		if c.Value == value {
			return true
		}
		known |= c.Value
	}
	return e.IsBits() && value&^known == 0
}

// Text returns the text of a valid value.
func (e *EnumDef) Text(value uint64) string {
	if !e.IsBits() || value == 0 {
		for _, c := range e.Cases {
			if c.Value == value {
				return c.Text
			}
		}
		return ""
	}
	var names []string
	if e.GroupsFirst {
		for i := len(e.Cases) - 1; i >= 0; i-- {
			if c := e.Cases[i]; c.Group && value&c.Value == c.Value {
				names, value = append(names, c.Text), value&^c.Value
			}
		}
	}
	for _, c := range e.Cases {
		if c.Value != 0 && value&c.Value == c.Value {
			names = append(names, c.Text)
		}
	}
	return strings.Join(names, e.Separator)
}

// Spelling returns a valid value as a format writes it: bare if its text is a keyword or an Unquoted set, and in quotes
// otherwise. A parser accepts both forms for any value.
func (e *EnumDef) Spelling(value uint64) string {
	text := e.Text(value)
	if e.IsBits() && (e.Unquoted || value&(value-1) == 0) || isKeyword(text) {
		return text
	}
	return `"` + text + `"`
}

func isKeyword(s string) bool {
	for i, c := range []byte(s) {
		letter := 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_'
		if !letter && (i == 0 || c != '$' && c != '.' && (c < '0' || c > '9')) {
			return false
		}
	}
	return s != ""
}

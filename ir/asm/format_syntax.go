package asm

import (
	"fmt"
	"strings"
)

// A formatNode is a piece of a declarative format as it is written, before its names mean anything. The formats of
// operations and of records share this grammar.
type formatNode struct {
	kind formatNodeKind
	// text is a literal without its backquotes, a variable without its dollar, or the name of a directive.
	text string
	// custom is the Name of custom<Name>.
	custom string
	// args holds the arguments of a directive, each a sequence. Those of oilist are its clauses.
	args [][]formatNode
	// then and otherwise are the branches of a group.
	then, otherwise []formatNode
	// anchor marks the node that a caret follows.
	anchor bool
}

type formatNodeKind uint8

const (
	literalNode formatNodeKind = iota
	variableNode
	directiveNode
	groupNode
	stringNode // a "quoted" argument of a custom directive
)

// isSpacing reports whether n is a literal that only steers white space.
func (n *formatNode) isSpacing() bool {
	return n.kind == literalNode && (n.text == "" || n.text == " " || n.text == `\n`)
}

// A formatScanner splits a format. It keeps its first error and then acts as if at the end.
type formatScanner struct {
	rest string
	err  error
}

// scanFormat parses the text of a declarative format.
func scanFormat(format string) ([]formatNode, error) {
	s := formatScanner{rest: format}
	nodes := s.sequence()
	if s.rest != "" {
		s.fail()
	}
	return nodes, s.err
}

func (s *formatScanner) fail() {
	if s.err == nil {
		s.err = fmt.Errorf("malformed format at %q", s.rest)
	}
	s.rest = ""
}

func (s *formatScanner) accept(prefix string) (ok bool) {
	s.rest, ok = strings.CutPrefix(strings.TrimSpace(s.rest), prefix)
	return ok
}

func (s *formatScanner) expect(prefix string) {
	if !s.accept(prefix) {
		s.fail()
	}
}

func (s *formatScanner) until(end string) string {
	text, rest, ok := strings.Cut(s.rest, end)
	if !ok {
		s.fail()
	}
	s.rest = rest
	return text
}

func (s *formatScanner) name() string {
	end := skipClass(s.rest, 0, classLetter|classDigit)
	for byteAt(s.rest, end) == '-' {
		end = skipClass(s.rest, end+1, classLetter)
	}
	name := s.rest[:end]
	if s.rest = s.rest[end:]; name == "" {
		s.fail()
	}
	return name
}

func (s *formatScanner) sequence() []formatNode {
	var nodes []formatNode
	for s.accept("") && s.rest != "" && strings.IndexByte("),|", s.rest[0]) < 0 {
		n := s.node()
		n.anchor = s.accept("^")
		nodes = append(nodes, n)
	}
	return nodes
}

func (s *formatScanner) node() formatNode {
	switch {
	case s.accept("`"):
		return formatNode{kind: literalNode, text: s.until("`")}
	case s.accept(`"`):
		return formatNode{kind: stringNode, text: s.until(`"`)}
	case s.accept("$"):
		return formatNode{kind: variableNode, text: s.name()}
	case s.accept("("):
		n := formatNode{kind: groupNode, then: s.sequence()}
		if s.expect(")"); s.accept(":") {
			s.expect("(")
			n.otherwise = s.sequence()
			s.expect(")")
		}
		s.expect("?")
		return n
	}
	n := formatNode{kind: directiveNode, text: s.name()}
	switch n.text {
	case "custom":
		s.expect("<")
		n.custom = strings.TrimSpace(s.until(">"))
		fallthrough
	case "type", "functional-type", "qualified", "ref", "struct", "oilist":
		s.expect("(")
		for more := true; more; more = s.accept(",") || s.accept("|") {
			if arg := s.sequence(); len(arg) > 0 {
				n.args = append(n.args, arg)
			}
		}
		s.expect(")")
	}
	return n
}

// literalToken returns the token that a literal of a format stands for: punctuation, or BareIdent for a keyword.
func literalToken(text string) Token {
	for t := Arrow; t <= Bar; t++ {
		if name := tokenNames[t]; name[1:len(name)-1] == text {
			return t
		}
	}
	return BareIdent
}

// A spacer decides where a format prints spaces. As in MLIR, that follows from the order of the format's text alone, and not
// from which groups are present, so it is settled when the format is compiled.
type spacer struct {
	wantsSpace, afterPunctuation bool
}

// literal returns what to print for a literal, with any space before it.
func (s *spacer) literal(text string) string {
	if text == "" || text == " " {
		s.wantsSpace, s.afterPunctuation = false, text == ""
		return text
	}
	tight := "<>(){}[],"
	if s.afterPunctuation {
		tight = ">)}],"
	}
	space := s.wantsSpace && (len(text) > 1 || !strings.Contains(tight, text))
	s.wantsSpace = len(text) > 1 || !strings.Contains("<({[", text)
	s.afterPunctuation = classes[text[0]]&classLetter == 0
	if space {
		return " " + text
	}
	return text
}

// variable reports whether a space goes before something that is not a literal.
func (s *spacer) variable() bool {
	space := s.wantsSpace || !s.afterPunctuation
	s.wantsSpace, s.afterPunctuation = true, false
	return space
}

package pass

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goir-dev/goir/ir"
)

const (
	// delimiters end a name.
	delimiters = ",(){"
	// maxNesting bounds pipelines within pipelines and options.
	maxNesting = 200
)

// A reader makes passes and pipelines from text. Options may hold pipelines, so its depth spans several texts.
type reader struct {
	registry *Registry
	depth    int
}

// A node is an element as written: a pass with its options, or an anchor with its children.
type node struct {
	offset        int
	name, options string
	nested        bool
	children      []node
}

// anchored reads anchor(elements).
func (r *reader) anchored(text string) (*Pipeline, error) {
	anchor, rest, opened := strings.Cut(strings.Trim(text, spaces), "(")
	inner, closed := strings.CutSuffix(rest, ")")
	if !opened || !closed || anchor == "" {
		return nil, errorf("expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'")
	}
	p := NewPipeline(strings.Trim(anchor, spaces))
	if err := r.elements(p, inner); err != nil {
		return nil, err
	}
	return p, nil
}

// elements appends to p what text lists. The syntax of all of it is checked before any name.
func (r *reader) elements(p *Pipeline, text string) error {
	if strings.Trim(text, spaces) == "" {
		return nil
	}
	s := scanner{text: text}
	nodes, err := s.list(r.depth)
	switch {
	case err != nil:
		return err
	case s.at(')'):
		return s.errorAt(s.offset, "encountered extra closing ')' creating unbalanced parentheses while parsing pipeline")
	}
	return r.build(p, nodes, &s)
}

func (r *reader) build(p *Pipeline, nodes []node, s *scanner) error {
	r.depth++
	defer func() { r.depth-- }()
	for _, n := range nodes {
		var err error
		switch {
		case n.nested:
			err = r.build(p.Nest(n.name), n.children, s)
		case r.registry.factories[n.name] == nil:
			err = s.errorAt(n.offset, r.registry.unknown(n.name))
		default:
			var pass *Pass
			if pass, err = r.pass(n.name, n.options); err == nil {
				if err = p.add(pass); err != nil {
					err = cannotAdd(err, n.name, n.options)
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) pass(name, options string) (*Pass, error) {
	factory := r.registry.factories[name]
	if factory == nil {
		return nil, errorf("%s", r.registry.unknown(name))
	}
	pass := factory()
	if err := r.setOptions(pass.Options, options); err != nil {
		return nil, cannotAdd(err, name, options)
	}
	return pass, nil
}

func cannotAdd(cause error, name, options string) error {
	return errorf("%s\nfailed to add `%s` with options `%s`", messageOf(cause), name, options)
}

// messageOf returns the text of an error, without the location that a diagnostic would put first.
func messageOf(err error) string {
	if d, ok := errors.AsType[*ir.Diagnostic](err); ok {
		return d.Message
	}
	return err.Error()
}

// A scanner cuts a list of elements into nodes.
type scanner struct {
	text   string
	offset int
	// lastName is where the latest element starts.
	lastName int
}

// at skips spaces and reports whether c is next.
func (s *scanner) at(c byte) bool {
	s.offset = len(s.text) - len(strings.TrimLeft(s.text[s.offset:], spaces))
	return s.offset < len(s.text) && s.text[s.offset] == c
}

func (s *scanner) accept(c byte) bool {
	found := s.at(c)
	if found {
		s.offset++
	}
	return found
}

// list reads elements up to a closing parenthesis or the end.
func (s *scanner) list(depth int) ([]node, error) {
	if depth > maxNesting {
		return nil, s.errorAt(s.offset, fmt.Sprintf("pipelines are nested more than %d deep", maxNesting))
	}
	var nodes []node
	for {
		n, err := s.element(depth)
		if err != nil {
			return nil, err
		}
		if nodes = append(nodes, n); s.at(')') || s.offset == len(s.text) {
			return nodes, nil
		}
		if !s.accept(',') {
			return nil, s.errorAt(s.offset, "expected ',' after parsing pipeline")
		}
	}
}

func (s *scanner) element(depth int) (n node, err error) {
	rest := strings.TrimLeft(s.text[s.offset:], spaces)
	end := strings.IndexAny(rest, delimiters)
	if end < 0 {
		end = len(rest)
	}
	n = node{offset: len(s.text) - len(rest), name: strings.TrimRight(rest[:end], spaces)}
	s.lastName, s.offset = n.offset, n.offset+end
	switch {
	case s.accept('{'):
		start := s.offset
		s.offset += indexOutside(s.text[start:], "}", false)
		if n.options = s.text[start:s.offset]; !s.accept('}') {
			return n, s.errorAt(start-1, "missing closing '}' while processing pass options")
		}
	case s.accept('('):
		if n.name == "" {
			return n, s.errorAt(n.offset, "expected the name of an operation, or 'any', before '('")
		}
		if n.nested = true; !s.at(')') {
			n.children, err = s.list(depth + 1)
		}
		if err == nil && !s.accept(')') {
			err = s.errorAt(s.lastName, "encountered unbalanced parentheses while parsing pipeline")
		}
	}
	return n, err
}

// errorAt returns an error that shows a line of the text, with a caret.
func (s *scanner) errorAt(offset int, message string) error {
	source := ir.NewSource("", []byte(s.text))
	line, column := source.LineColumn(offset)
	shown, _ := source.Line(line)
	return errorf("MLIR Textual PassPipeline Parser:%d:%d: error: %s\n%s\n%*s", line, column, message, shown, column, "^")
}

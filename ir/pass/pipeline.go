package pass

import (
	"fmt"
	"strings"
)

// Any is the anchor of a pipeline that runs on every isolated operation that all its passes accept.
const Any = "any"

// A Pipeline is a list of passes and nested pipelines for the operations that its anchor names.
type Pipeline struct {
	// Implicit makes Add nest a pass that is tied to another operation than the anchor, instead of refusing it. Pipelines
	// nested later inherit it.
	Implicit bool

	anchor   string
	elements []element
}

// An element is a pass or a nested pipeline.
type element struct {
	pass   *Pass
	nested *Pipeline
}

// NewPipeline returns an empty pipeline for the operations with a name, or for [Any].
func NewPipeline(anchor string) *Pipeline { return &Pipeline{anchor: anchor} }

// Anchor returns the name of the operations that the pipeline runs on, or [Any].
func (p *Pipeline) Anchor() string { return p.anchor }

// Len returns the number of passes and pipelines directly in p.
func (p *Pipeline) Len() int { return len(p.elements) }

// Nest appends and returns a pipeline that runs on the direct children that anchor names.
func (p *Pipeline) Nest(anchor string) *Pipeline {
	nested := &Pipeline{Implicit: p.Implicit, anchor: anchor}
	p.elements = append(p.elements, element{nested: nested})
	return nested
}

// Add appends passes. After an error, none of them is added.
func (p *Pipeline) Add(passes ...*Pass) error {
	return p.allOrNothing(func() error {
		for _, pass := range passes {
			if err := p.add(pass); err != nil {
				return err
			}
		}
		return nil
	})
}

// AddText appends the passes and nested pipelines that text lists, as in "cse,func.func(canonicalize)". They are never
// nested implicitly. After an error, none of them is added.
func (p *Pipeline) AddText(r *Registry, text string) error {
	defer func(implicit bool) { p.Implicit = implicit }(p.Implicit)
	p.Implicit = false
	return p.allOrNothing(func() error { return (&reader{registry: r}).elements(p, text) })
}

func (p *Pipeline) allOrNothing(add func() error) error {
	before := len(p.elements)
	err := add()
	if err != nil {
		p.elements = p.elements[:before]
	}
	return err
}

func (p *Pipeline) add(pass *Pass) error {
	switch {
	case (pass.Run == nil) == (pass.Expand == nil):
		return errorf("pass '%s' must have either Run or Expand", pass.title())
	case pass.Op != "" && p.anchor != Any && pass.Op != p.anchor:
		if p.Implicit {
			return p.Nest(pass.Op).add(pass)
		}
		return errorf("Can't add pass '%s' restricted to '%s' on a PassManager intended to run on '%s', did you intend to nest?",
			pass.title(), pass.Op, p.anchor)
	case pass.Expand != nil:
		return pass.Expand(p)
	}
	p.elements = append(p.elements, element{pass: pass})
	return nil
}

// String returns the text that [Registry.Parse] reads, with the value of every option.
func (p *Pipeline) String() string { return string(p.appendText(nil, compact)) }

// Dump returns the pipeline under a heading, one element a line, and then an empty line.
func (p *Pipeline) Dump() string {
	return fmt.Sprintf("Pass Manager with %d passes:\n%s\n\n", p.Len(), p.appendText(nil, 0))
}

// compact is the depth of a text that stays on one line.
const compact = -1

func (p *Pipeline) appendText(dst []byte, depth int) []byte {
	dst = append(append(dst, p.anchor...), '(')
	if depth == compact {
		return append(p.appendElements(dst, compact), ')')
	}
	dst = p.appendElements(append(dst, '\n'), depth+1)
	return append(dst, "\n"+strings.Repeat("  ", depth)+")"...)
}

func (p *Pipeline) appendElements(dst []byte, depth int) []byte {
	for i, e := range p.elements {
		if i > 0 {
			if dst = append(dst, ','); depth != compact {
				dst = append(dst, '\n')
			}
		}
		dst = append(dst, strings.Repeat("  ", max(depth, 0))...)
		if e.pass != nil {
			dst = append(dst, e.pass.String()...)
		} else {
			dst = e.nested.appendText(dst, depth)
		}
	}
	return dst
}

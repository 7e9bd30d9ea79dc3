package asm

import "github.com/goir-dev/goir/ir"

// An Outline gives the text of a tree piece by piece, for views such as graphs. Values, blocks and aliases have the names
// that they have when the tree is printed as a file. The tree must not change while its outline is in use.
type Outline struct{ p *Printer }

// NewOutline returns the outline of root, which may be any operation. Values are numbered from the nearest isolated
// operation. The outline uses aliases even under [PrintOptions.LocalScope], since it would repeat their text for each use.
func NewOutline(root *ir.Operation, opts PrintOptions) *Outline {
	opts.LocalScope, opts.SkipRegions = true, false
	p := newPrinter(root.Context(), opts)
	p.start(root)
	doc := p.doc
	doc.opts.LocalScope = false
	if doc.aliases = findAliases(doc, doc.top); doc.aliases != nil {
		doc.aliases.revealTypes()
	}
	doc.opts.SkipRegions, p.defaultDialect = true, ""
	return &Outline{p}
}

// Operation returns the text of op, with {...} for each region.
func (o *Outline) Operation(op *ir.Operation) string {
	o.p.operation(op)
	return o.take()
}

// Block returns the name of b and its arguments.
func (o *Outline) Block(b *ir.Block) string {
	o.p.blockHead(b)
	return o.take()
}

// Value returns the name of v.
func (o *Outline) Value(v *ir.Value) string {
	o.p.Value(v)
	return o.take()
}

func (o *Outline) take() string {
	text := string(o.p.buf)
	o.p.buf = o.p.buf[:0]
	return text
}

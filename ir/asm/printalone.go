package asm

import "github.com/goir-dev/goir/ir"

// Mentions lets a file that holds the texts of single elements keep track of what they refer to. Both fields must be set.
type Mentions struct {
	// Distinct returns the number under which a distinct attribute is written.
	Distinct func(*ir.DistinctAttr) int
	// Resource is told of a resource whose name is written.
	Resource func(*ir.Resource)
}

// AppendElement appends the whole text of a type or attribute, without aliases, to dst. It fails on passing
// [ir.LimitExpansion].
func AppendElement(dst []byte, e ir.Element, mentions Mentions) ([]byte, error) {
	p := newPrinter(e.Context(), PrintOptions{})
	p.buf, p.doc.numberDistinct = dst, mentions.Distinct
	p.spell(e, showType)
	for _, r := range p.doc.resources.list {
		mentions.Resource(r)
	}
	if p.doc.overflowed.Load() {
		return dst, e.Context().Limits.Exceeded(ir.LimitExpansion)
	}
	return p.buf, nil
}

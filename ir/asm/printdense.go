package asm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

const defaultHexElementsAbove = 100

type splatter interface{ IsSplat() bool }

// exceeds reports whether a stores more elements than a limit.
func exceeds(a ir.ElementsAttr, limit int64) bool {
	s, ok := a.(splatter)
	return ok && !s.IsSplat() && ir.NumElements(a.ShapedType()) > limit
}

func (p *Printer) elides(a ir.ElementsAttr) bool {
	limit := p.doc.opts.ElideElementsAbove
	if sparse, ok := a.(*ir.SparseAttr); ok {
		return p.elides(sparse.Indices()) || p.elides(sparse.Values())
	}
	return limit != nil && exceeds(a, *limit)
}

func (p *Printer) elementsAttr(a ir.ElementsAttr) {
	if p.finder != nil {
		return
	}
	if p.elides(a) {
		p.Text("dense_resource<__elided__>")
		return
	}
	switch a := a.(type) {
	case *ir.DenseResourceAttr:
		p.doc.resources.number(p, a.Resource())
		p.Text("dense_resource<")
		p.KeywordOrString(a.Resource().Name())
	case *ir.SparseAttr:
		p.Text("sparse<")
		if a.Indices().Len() != 0 {
			p.denseNumbers(a.Indices())
			p.Text(", ")
			p.denseElements(a.Values())
		}
	default:
		p.Text("dense<")
		p.denseElements(a)
	}
	p.Byte('>')
}

func (p *Printer) denseElements(a ir.ElementsAttr) {
	switch a := a.(type) {
	case *ir.DenseStringsAttr:
		p.nestedLists(a.ShapedType(), a.IsSplat(), func(i int) { p.Quoted(a.Values()[i]) })
	case *ir.DenseAttr:
		limit := int64(defaultHexElementsAbove)
		if given := p.doc.opts.HexElementsAbove; given != nil {
			limit = *given
		}
		if limit == -1 || !exceeds(a, limit) {
			p.denseNumbers(a)
			return
		}
		p.Text(`"0x`)
		p.hexBytes(hexForm(a))
		p.Byte('"')
	}
}

// hexForm returns the bytes that stand for a's elements in hexadecimal, where those of one bit share bytes.
func hexForm(a *ir.DenseAttr) []byte {
	data := a.Data()
	if ir.BitWidth(a.ShapedType().Elem()) != 1 {
		return data
	}
	packed := make([]byte, (len(data)+7)/8)
	for i, bit := range data {
		packed[i/8] |= bit & 1 << (i % 8)
	}
	return packed
}

func (p *Printer) hexBytes(data []byte) {
	start := len(p.buf)
	p.buf = slices.Grow(p.buf, 2*len(data))[:start+2*len(data)]
	text := p.buf[start:]
	for i, b := range data {
		pair := text[2*i : 2*i+2 : 2*i+2]
		pair[0], pair[1] = upperHexDigits[b>>4], upperHexDigits[b&15]
	}
}

func (p *Printer) denseNumbers(a *ir.DenseAttr) {
	t := a.ShapedType()
	pair, ok := t.Elem().(*ir.ComplexType)
	if !ok {
		p.nestedLists(t, a.IsSplat(), p.scalarWriter(t.Elem(), a))
		return
	}
	scalar := p.scalarWriter(pair.Elem(), a)
	p.nestedLists(t, a.IsSplat(), func(i int) {
		p.Byte('(')
		scalar(2 * i)
		p.Byte(',')
		scalar(2*i + 1)
		p.Byte(')')
	})
}

type scalarList interface {
	Bits(i int) ir.Int
	Float(i int) ir.Float
}

// scalarWriter returns the function that writes a number of a list, given its place.
func (p *Printer) scalarWriter(t ir.Type, list scalarList) func(int) {
	switch signed := readsSigned(t); {
	case ir.Is[*ir.FloatType](t):
		return func(i int) { p.Float(list.Float(i)) }
	case ir.BitWidth(t) == 1:
		return func(i int) { p.boolean(!list.Bits(i).IsZero()) }
	default:
		return func(i int) { p.buf = list.Bits(i).Append(p.buf, signed) }
	}
}

// nestedLists writes the elements of a constant, with a level of brackets for each dimension.
func (p *Printer) nestedLists(t ir.ShapedType, splat bool, element func(int)) {
	if splat {
		element(0)
		return
	}
	shape := t.Shape()
	position, open := make([]int64, len(shape)), 0
	for i := range int(ir.NumElements(t)) {
		p.comma(i)
		for ; open < len(shape); open++ {
			p.Byte('[')
		}
		element(i)
		for ; open > 0; open-- {
			if position[open-1]++; position[open-1] < shape[open-1] {
				break
			}
			position[open-1] = 0
			p.Byte(']')
		}
	}
}

func (p *Printer) denseArray(a *ir.DenseArrayAttr) {
	p.Text("array<")
	p.Type(a.Elem())
	if a.Len() > 0 {
		p.Text(": ")
		p.denseArrayElems(a)
	}
	p.Byte('>')
}

// DenseArrayBody writes a dense array as formats do: [1, 2].
func (p *Printer) DenseArrayBody(a *ir.DenseArrayAttr) {
	p.Byte('[')
	p.denseArrayElems(a)
	p.Byte(']')
}

func (p *Printer) denseArrayElems(a *ir.DenseArrayAttr) {
	scalar := p.scalarWriter(a.Elem(), a)
	for i := range a.Len() {
		p.comma(i)
		scalar(i)
	}
}

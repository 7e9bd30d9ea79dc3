package asm

import (
	"encoding/hex"
	"slices"
	"strings"
	"unsafe"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// An elementsLiteral is the text of a shaped constant's elements. They come before their type, so a first pass takes
// only their shape, and a second reads them straight into their bytes.
type elementsLiteral struct {
	start int
	// shape is empty for a single element, or for none.
	shape []int64
	// scalars counts the numbers and strings, and pairs the complex elements.
	scalars, pairs int
	// quoted is the literal if it is all one string, which may be raw data.
	quoted string
}

func (p *Parser) elementsLiteral() elementsLiteral {
	lit := elementsLiteral{start: p.start}
	switch p.tok {
	case StringLit:
		lit.quoted, lit.scalars = p.take(), 1
	case LSquare:
		lit.shape = p.skipElementList(&lit)
		slices.Reverse(lit.shape)
	default:
		p.skipElement(&lit)
	}
	return lit
}

// skipElementList returns the shape of a list, with its innermost size first.
func (p *Parser) skipElementList(lit *elementsLiteral) []int64 {
	var inner []int64
	var count int64
	p.enter()
	if p.Next(); p.tok != RSquare {
		for more := true; more; more = p.Accept(Comma) {
			var shape []int64
			if p.tok == LSquare {
				shape = p.skipElementList(lit)
			} else {
				p.skipElement(lit)
			}
			if count++; count == 1 {
				inner = shape
			} else if !slices.Equal(shape, inner) {
				p.Errorf(p.Pos(), "tensor literal is invalid; ranks are not consistent between elements")
			}
		}
	}
	p.Expect(RSquare)
	p.leave()
	return append(inner, count)
}

func (p *Parser) skipElement(lit *elementsLiteral) {
	if !p.Accept(LParen) {
		p.skipScalar(lit)
		return
	}
	lit.pairs++
	p.skipScalar(lit)
	p.Expect(Comma)
	p.skipScalar(lit)
	p.Expect(RParen)
}

func (p *Parser) skipScalar(lit *elementsLiteral) {
	switch negative := p.Accept(Minus); {
	case p.tok == IntLit || p.tok == FloatLit:
	case negative:
		p.Errorf(p.Pos(), "expected integer or floating point literal")
	case p.tok != StringLit && !p.AtInt():
		p.Errorf(p.Pos(), "expected element literal of primitive type")
	}
	lit.scalars++
	p.Next()
}

// eachScalar goes back to call read at each scalar of a literal.
func (p *Parser) eachScalar(lit *elementsLiteral, read func()) {
	resume := p.prevEnd
	p.seek(lit.start)
	for range lit.scalars {
		for p.tok == Comma || LParen <= p.tok && p.tok <= RSquare {
			p.Next()
		}
		read()
	}
	p.seek(resume)
}

// elements returns the constant that a literal spells in a type. Errors of shape stand at pos.
func (p *Parser) elements(lit *elementsLiteral, t ir.ShapedType, pos Pos) ir.ElementsAttr {
	scalar, pairs := t.Elem(), 0
	if c, ok := scalar.(*ir.ComplexType); ok {
		scalar, pairs = c.Elem(), (lit.scalars+1)/2
	}
	switch {
	case lit.quoted != "" && wellformed.IsNumber(scalar):
		return p.rawElements(lit, t, pos)
	case len(lit.shape) > 0 && !slices.Equal(lit.shape, t.Shape()):
		p.Errorf(pos, "inferred shape of elements literal (%v) does not match type (%v)", lit.shape, t.Shape())
	case lit.scalars == 0 && ir.NumElements(t) > 0:
		p.Errorf(pos, "parsed zero elements, but type ('%s') expected at least 1", t)
	case lit.pairs != pairs:
		p.Errorf(pos, "elements must be written as (real, imaginary) exactly when their type is complex, and it is '%s'", t.Elem())
	}
	if wellformed.IsNumber(scalar) {
		data := make([]byte, 0, lit.scalars*min(ir.StorageSize(scalar), 16))
		p.eachScalar(lit, func() { data = p.appendScalar(data, scalar) })
		return ir.NewDense(t, data)
	}
	values := make([]string, 0, lit.scalars)
	p.eachScalar(lit, func() {
		if p.tok != StringLit {
			p.Errorf(pos, "expected strings as elements of type '%s', but got %s", scalar, p.Text())
		}
		values = append(values, p.Quoted())
	})
	return ir.NewDenseStrings(t, values)
}

// hexString returns the bytes of a string literal of the form "0x...", and whether it has that form.
func hexString(literal string) ([]byte, bool) {
	digits, ok := strings.CutPrefix(literal[:len(literal)-1], `"0x`)
	if !ok {
		return nil, false
	}
	data := make([]byte, len(digits)/2)
	_, err := hex.Decode(data, unsafe.Slice(unsafe.StringData(digits), len(digits)))
	return data, err == nil
}

func (p *Parser) rawElements(lit *elementsLiteral, t ir.ShapedType, pos Pos) ir.ElementsAttr {
	data, ok := hexString(lit.quoted)
	if !ok {
		p.Errorf(Pos(lit.start), "expected string containing hex digits starting with `0x`")
	}
	if elem, ok := t.Elem().(*ir.IntegerType); ok {
		p.Check(pos, p.ctx.Limits.Check(ir.LimitIntegerWidth, int64(elem.Width())))
	}
	a := wellformed.RawDense(t, data)
	if a == nil {
		p.Errorf(pos, "elements hex data size is invalid for provided type: '%s'", t)
	}
	return a
}

// elementsType returns the type of a shaped constant, which it reads if t is nil.
func (p *Parser) elementsType(t ir.Type, pos Pos) ir.ShapedType {
	if t == nil {
		t = p.ColonType()
	}
	shaped, ok := t.(ir.ShapedType)
	if !ok {
		p.Errorf(pos, "elements literal must be a shaped type")
	}
	if !ir.HasStaticShape(shaped) {
		p.Errorf(pos, "elements literal type must have static shape")
	}
	return shaped
}

func (p *Parser) denseAttr(t ir.Type) ir.Attribute {
	pos := p.open(Less)
	lit := elementsLiteral{start: p.start}
	if p.tok != Greater {
		lit = p.elementsLiteral()
	}
	p.Expect(Greater)
	return p.elements(&lit, p.elementsType(t, pos), pos)
}

func (p *Parser) sparseAttr(t ir.Type) ir.Attribute {
	pos := p.open(Less)
	indexList := elementsLiteral{start: p.start}
	valueList, count := indexList, int64(0)
	if p.tok != Greater {
		indexList, count = p.elementsLiteral(), 1
		indexList.quoted = ""
		p.Expect(Comma)
		valueList = p.elementsLiteral()
	}
	p.Expect(Greater)
	shaped := p.elementsType(t, pos)

	// A literal without brackets stands for one index, or for a value at every index.
	tensor := func(lit *elementsLiteral, elem ir.Type, shape ...int64) ir.ElementsAttr {
		if len(lit.shape) > 0 {
			shape = lit.shape
		}
		return p.elements(lit, ir.NewTensorType(shape, elem, nil), Pos(lit.start))
	}
	indices := tensor(&indexList, p.ctx.Int(64), count, int64(len(shaped.Shape()))).(*ir.DenseAttr)
	values := tensor(&valueList, shaped.Elem(), indices.ShapedType().Shape()[0])
	p.Check(pos, wellformed.Sparse(shaped.Shape(), indices, values.ShapedType().Shape()))
	return ir.NewSparse(shaped, indices, values)
}

func (p *Parser) denseArrayAttr() ir.Attribute {
	p.open(Less)
	pos, elem := p.Pos(), p.Type()
	p.Check(pos, wellformed.DenseArrayElem(elem))
	data := make([]byte, 0, 64)
	if p.tok != Greater {
		p.Expect(Colon)
		p.List(func() { data = p.appendArrayElement(data, elem) })
	}
	p.Expect(Greater)
	return ir.NewDenseArray(elem, data)
}

// appendArrayElement is like appendScalar, with the rules of array<...>: an i1 is never a number, and an unsigned integer
// may be written as a negative one.
func (p *Parser) appendArrayElement(data []byte, elem ir.Type) []byte {
	t, ok := elem.(*ir.IntegerType)
	if !ok {
		return p.appendScalar(data, elem)
	}
	if t.Signedness() == ir.Unsigned {
		t = p.ctx.Int(t.Width())
	}
	n := p.numberLiteral()
	if n.tok == IntLit && t.Width() == 1 {
		p.Errorf(p.Pos(), "expected 'true' or 'false' values for i1 type")
	}
	if t.Width() == 0 {
		p.Errorf(n.pos, "a dense array cannot hold elements of no bits")
	}
	return p.intValue(n, t, p.Pos()).AppendBytes(data)
}

// DenseArrayBody reads the elements of a dense array in square brackets, as in [1, 2].
func (p *Parser) DenseArrayBody(elem ir.Type) *ir.DenseArrayAttr {
	data := make([]byte, 0, 64)
	p.Bracketed(LSquare, func() { data = p.appendScalar(data, elem) })
	return ir.NewDenseArray(elem, data)
}

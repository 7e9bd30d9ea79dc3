package complexes

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// A NumberAttr is a complex number whose parts are floats.
type NumberAttr struct {
	ir.AttrBase
	real, imag *ir.FloatAttr
	typ        *ir.ComplexType
}

// NewNumberAttr returns #complex.number<:T re, im>. The parts must be of one type.
func NewNumberAttr(re, im *ir.FloatAttr) *NumberAttr {
	t := ir.NewComplexType(re.Type())
	key := make(ir.Key, 0, 32).Text("complex.number").Element(re).Element(im)
	return ir.Unique(re.Context(), key, func() *NumberAttr { return &NumberAttr{real: re, imag: im, typ: t} })
}

// DialectName implements [ir.DialectElement].
func (*NumberAttr) DialectName() string { return "complex" }

// Type implements [ir.TypedAttr].
func (a *NumberAttr) Type() ir.Type { return a.typ }

// Real returns the real part.
func (a *NumberAttr) Real() ir.Float { return a.real.Value() }

// Imag returns the imaginary part.
func (a *NumberAttr) Imag() ir.Float { return a.imag.Value() }

// VisitParts implements [ir.Composite].
func (a *NumberAttr) VisitParts(visit func(ir.Element)) { visit(a.typ) }

func parseNumber(p *asm.Parser, mnemonic string, _ ir.Type) ir.Attribute {
	if mnemonic != "number" {
		return nil
	}
	p.Expect(asm.Less)
	pos := p.Pos()
	t, ok := p.ColonType().(*ir.FloatType)
	if !ok {
		p.Errorf(pos, "the parts of a complex number must be of a float type")
	}
	// Whatever its type, a part is written as a double.
	part := func() *ir.FloatAttr { return p.Context().FloatAttr(p.Float(ir.F64).Convert(t.Format())) }
	re := part()
	p.Expect(asm.Comma)
	im := part()
	p.Expect(asm.Greater)
	return NewNumberAttr(re, im)
}

func printNumber(p *asm.Printer, e ir.Element) bool {
	a, ok := e.(*NumberAttr)
	if ok {
		p.Text("number<:")
		p.Type(a.typ.Elem())
		p.Byte(' ')
		p.Float(a.Real())
		p.Text(", ")
		p.Float(a.Imag())
		p.Byte('>')
	}
	return ok
}

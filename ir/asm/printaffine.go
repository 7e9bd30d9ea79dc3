package asm

import "github.com/goir-dev/goir/ir"

// AffineMap writes what stands between the angle brackets of affine_map.
func (p *Printer) AffineMap(m *ir.AffineMap) {
	p.affineSpace(m.NumDims(), m.NumSymbols())
	p.Text(" -> (")
	for i, e := range m.Results() {
		p.comma(i)
		affinePrinter{Printer: p}.expr(e)
	}
	p.Byte(')')
}

// integerSet writes what stands between the angle brackets of affine_set.
func (p *Printer) integerSet(s *ir.IntegerSet) {
	p.affineSpace(s.NumDims(), s.NumSymbols())
	p.Text(" : (")
	for i, c := range s.Constraints() {
		p.comma(i)
		if (affinePrinter{Printer: p}).expr(c.Expr); c.Equality {
			p.Text(" == 0")
		} else {
			p.Text(" >= 0")
		}
	}
	p.Byte(')')
}

func (p *Printer) affineSpace(dims, symbols int) {
	list := func(open, letter byte, count int, closing byte) {
		p.Byte(open)
		for i := range count {
			p.comma(i)
			p.Byte(letter)
			p.Int(int64(i))
		}
		p.Byte(closing)
	}
	if list('(', 'd', dims, ')'); symbols > 0 {
		list('[', 's', symbols, ']')
	}
}

var affineOperators = [...]string{
	ir.AffineMul: " * ", ir.AffineMod: " mod ", ir.AffineFloorDiv: " floordiv ", ir.AffineCeilDiv: " ceildiv ",
}

// An affinePrinter writes expressions with d0 and s0 for their identifiers or, if it has operands, with those.
type affinePrinter struct {
	*Printer
	operands ir.Operands
	dims     int
}

// AffineExpr writes what [Parser.AffineExpr] reads. The first dims operands stand for dimensions, and the rest for symbols.
func (p *Printer) AffineExpr(e *ir.AffineExpr, operands ir.Operands, dims int) {
	affinePrinter{p, operands, dims}.expr(e)
}

func (p affinePrinter) identifier(e *ir.AffineExpr) {
	switch isDim := e.Kind() == ir.AffineDim; {
	case len(p.operands) == 0 && isDim:
		p.Byte('d')
		p.Int(int64(e.Position()))
	case len(p.operands) == 0:
		p.Byte('s')
		p.Int(int64(e.Position()))
	case isDim:
		p.Value(p.operands.At(e.Position()))
	default:
		p.Text("symbol(")
		p.Value(p.operands.At(p.dims + e.Position()))
		p.Byte(')')
	}
}

func (p affinePrinter) expr(e *ir.AffineExpr) {
	switch e.Kind() {
	case ir.AffineConstant:
		value, _ := e.Constant()
		p.Int(value)
	case ir.AffineDim, ir.AffineSymbol:
		p.identifier(e)
	case ir.AffineAdd:
		p.expr(e.LHS())
		p.addend(e.RHS())
	default:
		if factor, coefficient, _ := e.WithConstant(ir.AffineMul); coefficient == -1 {
			p.Byte('-')
			p.operand(factor)
			return
		}
		p.operand(e.LHS())
		p.Text(affineOperators[e.Kind()])
		p.operand(e.RHS())
	}
}

// addend writes the rest of a sum, as a subtraction if e is negative.
func (p affinePrinter) addend(e *ir.AffineExpr) {
	value, isConstant := e.Constant()
	factor, coefficient, _ := e.WithConstant(ir.AffineMul)
	switch {
	case isConstant && value < 0:
		p.Text(" - ")
		p.Uint(uint64(-value))
	case coefficient >= 0:
		p.Text(" + ")
		p.expr(e)
	case coefficient == -1 && factor.Kind() != ir.AffineAdd:
		p.Text(" - ")
		p.expr(factor)
	default:
		p.Text(" - ")
		if p.operand(factor); coefficient < -1 {
			p.Text(" * ")
			p.Uint(uint64(-coefficient))
		}
	}
}

// operand writes e, in parentheses if it has operands itself.
func (p affinePrinter) operand(e *ir.AffineExpr) {
	if e.LHS() == nil {
		p.expr(e)
		return
	}
	p.Byte('(')
	p.expr(e)
	p.Byte(')')
}

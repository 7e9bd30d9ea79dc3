package asm

import "github.com/goir-dev/goir/ir"

// affineMap writes what stands between the angle brackets of affine_map.
func (p *Printer) affineMap(m *ir.AffineMap) {
	p.affineSpace(m.NumDims(), m.NumSymbols())
	p.Text(" -> (")
	for i, e := range m.Results() {
		p.comma(i)
		p.affineExpr(e)
	}
	p.Byte(')')
}

// integerSet writes what stands between the angle brackets of affine_set.
func (p *Printer) integerSet(s *ir.IntegerSet) {
	p.affineSpace(s.NumDims(), s.NumSymbols())
	p.Text(" : (")
	for i, c := range s.Constraints() {
		p.comma(i)
		if p.affineExpr(c.Expr); c.Equality {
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

func (p *Printer) affineExpr(e *ir.AffineExpr) {
	switch e.Kind() {
	case ir.AffineConstant:
		value, _ := e.Constant()
		p.Int(value)
	case ir.AffineDim:
		p.Byte('d')
		p.Int(int64(e.Position()))
	case ir.AffineSymbol:
		p.Byte('s')
		p.Int(int64(e.Position()))
	case ir.AffineAdd:
		p.affineExpr(e.LHS())
		p.affineAddend(e.RHS())
	default:
		if factor, coefficient, _ := e.WithConstant(ir.AffineMul); coefficient == -1 {
			p.Byte('-')
			p.affineOperand(factor)
			return
		}
		p.affineOperand(e.LHS())
		p.Text(affineOperators[e.Kind()])
		p.affineOperand(e.RHS())
	}
}

// affineAddend writes the rest of a sum, as a subtraction if e is negative.
func (p *Printer) affineAddend(e *ir.AffineExpr) {
	value, isConstant := e.Constant()
	factor, coefficient, _ := e.WithConstant(ir.AffineMul)
	switch {
	case isConstant && value < 0:
		p.Text(" - ")
		p.Uint(uint64(-value))
	case coefficient >= 0:
		p.Text(" + ")
		p.affineExpr(e)
	case coefficient == -1 && factor.Kind() != ir.AffineAdd:
		p.Text(" - ")
		p.affineExpr(factor)
	default:
		p.Text(" - ")
		if p.affineOperand(factor); coefficient < -1 {
			p.Text(" * ")
			p.Uint(uint64(-coefficient))
		}
	}
}

// affineOperand writes e, in parentheses if it has operands itself.
func (p *Printer) affineOperand(e *ir.AffineExpr) {
	if e.LHS() == nil {
		p.affineExpr(e)
		return
	}
	p.Byte('(')
	p.affineExpr(e)
	p.Byte(')')
}

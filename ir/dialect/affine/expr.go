package affine

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// An inputList holds the values of dimensions or of symbols, each once.
type inputList []*ir.Value

// position returns the place of v, which it adds if need be.
func (l *inputList) position(v *ir.Value) int {
	if i := slices.Index(*l, v); i >= 0 {
		return i
	}
	*l = append(*l, v)
	return len(*l) - 1
}

// combine builds an expression of a kind with two operands.
func combine(kind ir.AffineKind, lhs, rhs *ir.AffineExpr) *ir.AffineExpr {
	switch kind {
	case ir.AffineAdd:
		return lhs.Add(rhs)
	case ir.AffineMul:
		return lhs.Mul(rhs)
	case ir.AffineMod:
		return lhs.Mod(rhs)
	case ir.AffineFloorDiv:
		return lhs.FloorDiv(rhs)
	}
	return lhs.CeilDiv(rhs)
}

// replace returns e with each part for which with returns an expression replaced by that. It looks no further into those.
func replace(e *ir.AffineExpr, with func(*ir.AffineExpr) *ir.AffineExpr) *ir.AffineExpr {
	if other := with(e); other != nil {
		return other
	}
	if e.LHS() == nil {
		return e
	}
	lhs, rhs := replace(e.LHS(), with), replace(e.RHS(), with)
	if lhs == e.LHS() && rhs == e.RHS() {
		return e
	}
	return combine(e.Kind(), lhs, rhs)
}

// A substitution gives an expression for each dimension and symbol. Those for which it has none, or nil, stay.
type substitution struct {
	dims, symbols []*ir.AffineExpr
}

func (s *substitution) lookup(e *ir.AffineExpr) *ir.AffineExpr {
	switch {
	case e.Kind() == ir.AffineDim && e.Position() < len(s.dims):
		return s.dims[e.Position()]
	case e.Kind() == ir.AffineSymbol && e.Position() < len(s.symbols):
		return s.symbols[e.Position()]
	}
	return nil
}

func (s *substitution) apply(e *ir.AffineExpr) *ir.AffineExpr { return replace(e, s.lookup) }

// applyAll changes exprs in place.
func (s *substitution) applyAll(exprs []*ir.AffineExpr) {
	for i, e := range exprs {
		exprs[i] = s.apply(e)
	}
}

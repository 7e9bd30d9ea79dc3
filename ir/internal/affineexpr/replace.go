// Package affineexpr computes with affine expressions: it substitutes into them, evaluates and bounds them, and brings
// them to a normal form.
package affineexpr

import "github.com/goir-dev/goir/ir"

// Combine builds an expression of a kind with two operands.
func Combine(kind ir.AffineKind, lhs, rhs *ir.AffineExpr) *ir.AffineExpr {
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

// Replace returns e with each part for which with returns an expression replaced by that. It looks no further into those.
func Replace(e *ir.AffineExpr, with func(*ir.AffineExpr) *ir.AffineExpr) *ir.AffineExpr {
	if other := with(e); other != nil {
		return other
	}
	if e.LHS() == nil {
		return e
	}
	lhs, rhs := Replace(e.LHS(), with), Replace(e.RHS(), with)
	if lhs == e.LHS() && rhs == e.RHS() {
		return e
	}
	return Combine(e.Kind(), lhs, rhs)
}

// A Substitution gives an expression for each dimension and symbol. Those for which it has none, or nil, stay.
type Substitution struct {
	Dims, Symbols []*ir.AffineExpr
}

func (s *Substitution) lookup(e *ir.AffineExpr) *ir.AffineExpr {
	switch {
	case e.Kind() == ir.AffineDim && e.Position() < len(s.Dims):
		return s.Dims[e.Position()]
	case e.Kind() == ir.AffineSymbol && e.Position() < len(s.Symbols):
		return s.Symbols[e.Position()]
	}
	return nil
}

// Apply returns e with its identifiers replaced.
func (s *Substitution) Apply(e *ir.AffineExpr) *ir.AffineExpr { return Replace(e, s.lookup) }

// ApplyAll changes exprs in place.
func (s *Substitution) ApplyAll(exprs []*ir.AffineExpr) {
	for i, e := range exprs {
		exprs[i] = s.Apply(e)
	}
}

// Shift returns e with numbers added to the positions of its dimensions and symbols.
func Shift(e *ir.AffineExpr, dims, symbols int) *ir.AffineExpr {
	return Replace(e, func(part *ir.AffineExpr) *ir.AffineExpr {
		switch part.Kind() {
		case ir.AffineDim:
			return e.Context().AffineDim(dims + part.Position())
		case ir.AffineSymbol:
			return e.Context().AffineSymbol(symbols + part.Position())
		}
		return nil
	})
}

// Input returns the place of e among the inputs of a map with some dimensions, which come before its symbols. It returns
// -1 if e is no identifier.
func Input(e *ir.AffineExpr, dims int) int {
	switch e.Kind() {
	case ir.AffineDim:
		return e.Position()
	case ir.AffineSymbol:
		return dims + e.Position()
	}
	return -1
}

// Identifier is the inverse of [Input].
func Identifier(c *ir.Context, input, dims int) *ir.AffineExpr {
	if input < dims {
		return c.AffineDim(input)
	}
	return c.AffineSymbol(input - dims)
}

// MarkUsed sets used[i] for each [Input] i that e refers to.
func MarkUsed(used []bool, e *ir.AffineExpr, dims int) {
	for ; e.LHS() != nil; e = e.LHS() {
		MarkUsed(used, e.RHS(), dims)
	}
	if i := Input(e, dims); i >= 0 {
		used[i] = true
	}
}

// Size returns the number of parts that e is written with, or some number above limit if there are more.
func Size(e *ir.AffineExpr, limit int) int {
	if e.LHS() == nil || limit < 1 {
		return 1
	}
	n := 1 + Size(e.LHS(), limit-1)
	return n + Size(e.RHS(), limit-n)
}

package affineexpr

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// Simplify returns the normal form of an expression of a map: like terms are merged, and stand in the order that MLIR gives
// them.
func Simplify(e *ir.AffineExpr, dims, symbols int) *ir.AffineExpr {
	if e.LHS() == nil {
		return e
	}
	pure := IsPure(e)
	if !pure {
		e = cancelSymbols(e, dims, symbols)
		pure = IsPure(e)
	}
	f := flattener{ctx: e.Context(), dims: dims, inputs: dims + symbols}
	s := f.flatten(e)
	if s == nil {
		return e
	}
	if flat := f.expr(s); pure || flat == e {
		return flat
	}
	return f.groupedExpr(s)
}

// IsPure reports whether e multiplies and divides by constants alone.
func IsPure(e *ir.AffineExpr) bool {
	switch {
	case e.LHS() == nil:
		return true
	case e.Kind() == ir.AffineAdd:
		return IsPure(e.LHS()) && IsPure(e.RHS())
	case e.Kind() == ir.AffineMul && e.LHS().Kind() == ir.AffineConstant:
		return IsPure(e.RHS())
	}
	return e.RHS().Kind() == ir.AffineConstant && IsPure(e.LHS())
}

// groupedExpr is like expr, but puts the identifiers, and the locals that have just one operator, in the order of the
// position of their first identifier.
func (f *flattener) groupedExpr(s Sum) *ir.AffineExpr {
	type entry struct{ term, position, rank int }
	var entries []entry
	var others []int
	// Within a position come the terms of a dimension, last first; its products with symbols; and the terms of a symbol.
	place := func(i int) {
		first, second := f.term(i), (*ir.AffineExpr)(nil)
		if i >= f.inputs {
			first, second = first.LHS(), first.RHS()
		}
		switch {
		case s[i] == 0:
		case first == nil || Input(first, 0) < 0 || second != nil && second.LHS() != nil:
			others = append(others, i)
		case first.Kind() == ir.AffineSymbol:
			entries = append(entries, entry{i, first.Position(), f.inputs + len(entries)})
		case second == nil || second.Kind() == ir.AffineConstant:
			entries = append(entries, entry{i, first.Position(), -1 - len(entries)})
		default:
			entries = append(entries, entry{i, first.Position(), second.Position()})
		}
	}
	for i := f.dims; i < len(s)-1; i++ {
		place(i)
	}
	for i := range f.dims {
		place(i)
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(a.position-b.position, a.rank-b.rank) })
	var e *ir.AffineExpr
	for _, entry := range entries {
		e = f.addTerm(e, s, entry.term)
	}
	for _, i := range others {
		e = f.addTerm(e, s, i)
	}
	return f.addConstant(e, s)
}

// cancelSymbols carries out the divisions by a symbol that leave no remainder.
func cancelSymbols(e *ir.AffineExpr, dims, symbols int) *ir.AffineExpr {
	if e.LHS() == nil {
		return e
	}
	lhs, rhs := cancelSymbols(e.LHS(), dims, symbols), cancelSymbols(e.RHS(), dims, symbols)
	var quotient *ir.AffineExpr
	if isDivision(e) && rhs.Kind() == ir.AffineSymbol {
		quotient = exactQuotient(lhs, rhs, e.Kind())
	}
	switch {
	case e.Kind() == ir.AffineMod && (quotient != nil || isRoundedDown(lhs, rhs, dims, symbols)):
		return e.Context().AffineConstant(0)
	case quotient != nil:
		return quotient
	}
	return Combine(e.Kind(), lhs, rhs)
}

// exactQuotient returns e divided by a symbol, or nil if that is not a factor of it. If rounding is floordiv or ceildiv, one
// term of e may be a division that rounds the same way, since two such can change places.
func exactQuotient(e, symbol *ir.AffineExpr, rounding ir.AffineKind) *ir.AffineExpr {
	const exact = ir.AffineMod
	if value, ok := e.Constant(); ok && value == 0 {
		return e
	}
	switch e.Kind() {
	case ir.AffineSymbol:
		if e == symbol {
			return e.Context().AffineConstant(1)
		}
	case ir.AffineAdd, ir.AffineMod:
		lhs, rhs := exactQuotient(e.LHS(), symbol, exact), exactQuotient(e.RHS(), symbol, exact)
		if mayRound := e.Kind() == ir.AffineAdd && rounding != exact; mayRound && lhs != nil && rhs == nil {
			rhs = exactQuotient(e.RHS(), symbol, rounding)
		} else if mayRound && lhs == nil && rhs != nil {
			lhs = exactQuotient(e.LHS(), symbol, rounding)
		}
		if lhs != nil && rhs != nil {
			return Combine(e.Kind(), lhs, rhs)
		}
	case ir.AffineMul:
		if lhs := exactQuotient(e.LHS(), symbol, exact); lhs != nil {
			return lhs.Mul(e.RHS())
		}
		if rhs := exactQuotient(e.RHS(), symbol, exact); rhs != nil {
			return e.LHS().Mul(rhs)
		}
	case rounding:
		if lhs := exactQuotient(e.LHS(), symbol, rounding); lhs != nil {
			return Combine(rounding, lhs, e.RHS())
		}
	}
	return nil
}

// isRoundedDown reports whether e is x - x mod modulus, for some x.
func isRoundedDown(e, modulus *ir.AffineExpr, dims, symbols int) bool {
	zero, terms := e.Context().AffineConstant(0), summands(nil, e)
	for i, term := range terms {
		remainder, sign, _ := term.WithConstant(ir.AffineMul)
		if sign != -1 || remainder.Kind() != ir.AffineMod || remainder.RHS() != modulus {
			continue
		}
		rest := zero
		for _, other := range slices.Concat(terms[:i], terms[i+1:]) {
			rest = rest.Add(other)
		}
		if Simplify(rest.Sub(remainder.LHS()), dims, symbols) == zero {
			return true
		}
	}
	return false
}

// summands appends the terms of a sum, from left to right.
func summands(dst []*ir.AffineExpr, e *ir.AffineExpr) []*ir.AffineExpr {
	if e.Kind() != ir.AffineAdd {
		return append(dst, e)
	}
	return summands(summands(dst, e.LHS()), e.RHS())
}

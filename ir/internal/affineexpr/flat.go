package affineexpr

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// A Sum is a flat expression: the coefficients of the dimensions, of the symbols and perhaps of further terms, and last a
// constant.
type Sum []int64

// Constant returns the constant term.
func (s Sum) Constant() int64 { return s[len(s)-1] }

// Expr returns the expression of a sum that [Linear] made.
func (s Sum) Expr(c *ir.Context, dims int) *ir.AffineExpr {
	f := flattener{ctx: c, dims: dims, inputs: len(s) - 1}
	return f.expr(s)
}

// widened returns s with room for at least a number of terms.
func (s Sum) widened(terms int) Sum {
	if missing := terms + 1 - len(s); missing > 0 {
		return slices.Insert(s, len(s)-1, make(Sum, missing)...)
	}
	return s
}

// Linear returns e as a sum of multiples of the inputs of its map, if it is one.
func Linear(e *ir.AffineExpr, dims, symbols int) (Sum, bool) {
	f := flattener{ctx: e.Context(), dims: dims, inputs: dims + symbols}
	s := f.flatten(e)
	return s, s != nil && len(f.locals) == 0
}

// A flattener turns expressions into sums. Each part that is not linear in the inputs becomes a further term, a local.
type flattener struct {
	ctx          *ir.Context
	dims, inputs int
	locals       []*ir.AffineExpr
}

func (f *flattener) term(i int) *ir.AffineExpr {
	if i < f.inputs {
		return Identifier(f.ctx, i, f.dims)
	}
	return f.locals[i-f.inputs]
}

// addTerm returns e plus term i of s. The empty sum is nil.
func (f *flattener) addTerm(e *ir.AffineExpr, s Sum, i int) *ir.AffineExpr {
	if s[i] == 0 {
		return e
	}
	term := f.term(i)
	if s[i] != 1 {
		term = term.Mul(f.ctx.AffineConstant(s[i]))
	}
	if e == nil {
		return term
	}
	return e.Add(term)
}

func (f *flattener) expr(s Sum) *ir.AffineExpr {
	var e *ir.AffineExpr
	for i := range len(s) - 1 {
		e = f.addTerm(e, s, i)
	}
	return f.addConstant(e, s)
}

// addConstant returns e, which may be nil, plus the constant of s.
func (f *flattener) addConstant(e *ir.AffineExpr, s Sum) *ir.AffineExpr {
	switch {
	case e == nil:
		return f.ctx.AffineConstant(s.Constant())
	case s.Constant() == 0:
		return e
	}
	return e.Add(f.ctx.AffineConstant(s.Constant()))
}

// addLocal adds a multiple of a local to s.
func (f *flattener) addLocal(s Sum, local *ir.AffineExpr, coefficient int64) Sum {
	i := slices.Index(f.locals, local)
	if i < 0 {
		i, f.locals = len(f.locals), append(f.locals, local)
	}
	s = s.widened(f.inputs + i + 1)
	s[f.inputs+i] += coefficient
	return s
}

// flatten returns nil if e divides by a constant that is not positive.
func (f *flattener) flatten(e *ir.AffineExpr) Sum {
	if e.LHS() == nil {
		s := make(Sum, f.inputs+1)
		if value, ok := e.Constant(); ok {
			s[f.inputs] = value
		} else {
			s[Input(e, f.dims)] = 1
		}
		return s
	}
	lhs := f.flatten(e.LHS())
	if lhs == nil {
		return nil
	}
	if by, ok := e.RHS().Constant(); ok {
		return f.withConstant(e.Kind(), lhs, by)
	}
	rhs := f.flatten(e.RHS())
	switch {
	case rhs == nil:
		return nil
	case e.Kind() != ir.AffineAdd:
		return f.addLocal(make(Sum, f.inputs+1), Combine(e.Kind(), f.expr(lhs), f.expr(rhs)), 1)
	}
	lhs = lhs.widened(len(rhs) - 1)
	for i, coefficient := range rhs.widened(len(lhs) - 1) {
		lhs[i] += coefficient
	}
	return lhs
}

// withConstant applies an operator to s, which it may change, and a number.
func (f *flattener) withConstant(kind ir.AffineKind, s Sum, by int64) Sum {
	switch {
	case kind == ir.AffineAdd:
		s[len(s)-1] += by
		return s
	case kind == ir.AffineMul:
		for i := range s {
			s[i] *= by
		}
		return s
	case by <= 0:
		return nil
	}
	common, reduced := by, slices.Clone(s)
	for _, coefficient := range s {
		common = GCD(common, coefficient)
	}
	for i := range reduced {
		reduced[i] /= common
	}
	divisor := f.ctx.AffineConstant(by / common)
	switch {
	case kind == ir.AffineMod && common != by:
		return f.addLocal(s, f.expr(reduced).FloorDiv(divisor), -by)
	case kind != ir.AffineMod && common == by:
		return reduced
	}
	if clear(s); kind == ir.AffineMod {
		return s
	}
	return f.addLocal(s, Combine(kind, f.expr(reduced), divisor), 1)
}

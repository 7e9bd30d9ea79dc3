package arith

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// narrowEquality compares the operands of two extensions in place of their results.
func narrowEquality(r *rewrite.Rewriter, op *ir.Operation) bool {
	predicate := CmpIOp{op}.Predicate()
	x, y, ok := extendedAlike(op)
	if !ok || !predicate.isEquality() {
		return false
	}
	r.ReplaceOp(op, BuildCmpI(r.Builder, fusedLoc(op, x, y), predicate, x.Operand(0), y.Operand(0)).Result())
	return true
}

// invertComparison turns the complement of a cmpi into the opposite cmpi.
func invertComparison(r *rewrite.Rewriter, op *ir.Operation) bool {
	cmp := CmpIOp{madeBy(op.Operand(0), KindCmpI)}
	if cmp.Operation == nil {
		return false
	}
	if mask, ok := scalarInt(op.Operand(1)); !ok || !mask.IsOne() {
		return false
	}
	r.ReplaceOp(op, BuildCmpI(r.Builder, fusedLoc(op, cmp.Operation), cmp.Predicate().Inverse(), cmp.Lhs(), cmp.Rhs()).Result())
	return true
}

// compareAsIntegers turns a comparison of a converted integer with a constant into one of integers.
func compareAsIntegers(r *rewrite.Rewriter, op *ir.Operation) bool {
	conversion, signed := converted(op.Operand(0))
	if conversion == nil {
		return false
	}
	constant, ok := rewrite.Constant(op.Operand(1)).(*ir.FloatAttr)
	if !ok {
		return false
	}
	x, c := conversion.Operand(0), constant.Value()
	if c.IsNaN() || roundsNear(x.Type(), signed, c) {
		return false
	}
	bound, holds, ok := integerComparison(elemWidth(x.Type()), signed, floatOutcomes[CmpFOp{op}.Predicate()]&ordered, c)
	switch {
	case !ok:
		return false
	case holds == 0 || holds == ordered:
		r.ReplaceOp(op, buildInt(r, op.Loc(), resultType(op), constfold.Bool(holds == ordered)))
	default:
		rhs := buildInt(r, op.Loc(), x.Type(), bound)
		r.ReplaceOp(op, BuildCmpI(r.Builder, op.Loc(), intPredicate(holds, signed), x, rhs).Result())
	}
	return true
}

// roundsNear reports whether converting an integer of type t to the format of c may change how it compares with c.
func roundsNear(t ir.Type, signed bool, c ir.Float) bool {
	format, bits := c.Format(), magnitudeBits(t, signed)
	overflows := format.MaxExponent() < bits
	if overflows && (c.IsInf() || !format.HasInf()) || format == ir.F8E8M0FNU { // That one lacks even zero.
		return true
	}
	exponent, finite := c.Exponent()
	return elemWidth(t) > format.Precision() && finite && format.Precision() <= exponent && exponent <= bits
}

// integerComparison returns an integer, and the outcomes of comparing with it that stand for those of comparing with c.
func integerComparison(width int, signed bool, holds outcomes, c ir.Float) (bound ir.Int, _ outcomes, ok bool) {
	always := func(outcome outcomes) (ir.Int, outcomes, bool) {
		if holds&outcome != 0 {
			return bound, ordered, true
		}
		return bound, 0, true
	}
	compare := func(x ir.Int) int {
		order, _ := num.FloatFromInt(c.Format(), x, signed).Cmp(c)
		return order
	}
	least := num.FromUint64(width, 0)
	if signed {
		least = num.MinSigned(width)
	}
	switch {
	case holds == 0 || holds == ordered:
		return bound, holds, true
	case compare(least.Not()) < 0:
		return always(less)
	case compare(least) > 0:
		return always(greater)
	}
	bound, ok = c.Int(width, signed)
	// A fraction equals no integer, and the bound lies to one side of it.
	if side := outcomeOf(compare(bound)); side != equal {
		if holds &^= equal; holds&side != 0 {
			holds |= equal
		}
	}
	return bound, holds, ok
}

// selectOfSelect passes over a select on the same condition.
func selectOfSelect(r *rewrite.Rewriter, op *ir.Operation) bool {
	for _, i := range [...]int{2, 1} {
		if inner := madeBy(op.Operand(i), KindSelect); inner != nil && inner.Operand(0) == op.Operand(0) {
			operands := op.Operands().Values()
			operands[i] = inner.Operand(i)
			r.ReplaceOpWith(op, buildKind(r, fusedLoc(op, inner), KindSelect, resultType(op), operands...))
			return true
		}
	}
	return false
}

// selectOnNegation turns select(not c, a, b) into select(c, b, a), for a scalar c.
func selectOnNegation(r *rewrite.Rewriter, op *ir.Operation) bool {
	condition := complemented(op.Operand(0))
	if condition == nil || ir.Is[ir.ShapedType](condition.Type()) {
		return false
	}
	loc := fusedLoc(op, op.Operand(0).DefiningOp().Operand(1).DefiningOp())
	r.ReplaceOp(op, BuildSelect(r.Builder, loc, condition, op.Operand(2), op.Operand(1)).Result())
	return true
}

// selectOfBits turns a choice between 0 and 1 into the condition or its complement, extended.
func selectOfBits(r *rewrite.Rewriter, op *ir.Operation) bool {
	t, loc := resultType(op), op.Loc()
	if !ir.Is[*ir.IntegerType](t) {
		return false
	}
	bit, yes, no := op.Operand(0), rewrite.Constant(op.Operand(1)), rewrite.Constant(op.Operand(2))
	switch {
	case isZero(yes) && isOne(no):
		bit = BuildXOrI(r.Builder, loc, bit, buildInt(r, loc, bit.Type(), constfold.Bool(true))).Result()
	case !isOne(yes) || !isZero(no):
		return false
	}
	if t != bit.Type() {
		bit = BuildExtUI(r.Builder, loc, t, bit).Out()
	}
	r.ReplaceOp(op, bit)
	return true
}

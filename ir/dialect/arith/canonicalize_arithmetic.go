package arith

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// maxFusedParts keeps a long chain of merges from taking quadratic memory for its locations.
const maxFusedParts = 32

// fusedLoc returns the location of what stands for several operations, of which the first is the one replaced. Where a
// pattern matches a constant, MLIR takes that one's location for the inner operation's, and so do the callers.
func fusedLoc(ops ...*ir.Operation) ir.Location {
	c := ops[0].Context()
	parts := make([]*ir.LocationAttr, 0, 3)
	for _, op := range ops {
		part := op.Loc().Attr(c)
		if len(part.Children()) >= maxFusedParts {
			return ops[0].Loc()
		}
		parts = append(parts, part)
	}
	return c.FusedLoc(nil, parts...).Loc()
}

// buildKind builds an operation of a kind with one result, and its attributes at their defaults.
func buildKind(r *rewrite.Rewriter, loc ir.Location, kind Kind, t ir.Type, operands ...*ir.Value) *ir.Operation {
	d := draft(r.Builder, loc, kind)
	d.AddOperands(operands...)
	d.AddResults(t)
	return d.Create()
}

// buildInt builds a constant of a static type t, with x as each element.
func buildInt(r *rewrite.Rewriter, loc ir.Location, t ir.Type, x ir.Int) *ir.Value {
	return BuildConstant(r.Builder, loc, constfold.Attr(t, x).(ir.TypedAttr)).Result()
}

// replaceWithFlags replaces op with an addi, subi or muli.
func replaceWithFlags(
	r *rewrite.Rewriter, op *ir.Operation, loc ir.Location, kind Kind, lhs, rhs *ir.Value, flags IntegerOverflowFlags,
) {
	built := buildKind(r, loc, kind, resultType(op), lhs, rhs)
	setOverflowFlags(built, flags)
	r.ReplaceOpWith(op, built)
}

// A merged constant stands for two. Its flags are the promises that still hold: those in whose terms it did not wrap.
type merged struct {
	value ir.Int
	flags IntegerOverflowFlags
}

func merge(x, y ir.Int, f func(x, y ir.Int) ir.Int, wraps func(x, y ir.Int, signed bool) bool) merged {
	m := merged{value: f(x, y)}
	for _, signed := range [...]bool{asSigned, asUnsigned} {
		if !wraps(x, y, signed) {
			m.flags |= noWrap(signed)
		}
	}
	return m
}

// An offset is x + c, x - c or c - x for a constant c.
type offset struct {
	x                  *ir.Value
	c                  ir.Int
	negatesX, negatesC bool
}

// asOffset reads op, which may be nil, as an offset whose x is the operand at a place.
func asOffset(op *ir.Operation, place int) (offset, bool) {
	kind := KindOf(op)
	if kind != KindSubI && (kind != KindAddI || place != 0) {
		return offset{}, false
	}
	c, ok := scalarInt(op.Operand(1 - place))
	return offset{x: op.Operand(place), c: c, negatesX: place == 1, negatesC: kind == KindSubI && place == 0}, ok
}

// mergeOffsets turns an offset of an offset into one.
func mergeOffsets(r *rewrite.Rewriter, op *ir.Operation) bool {
	for place := range 2 {
		outer, ok := asOffset(op, place)
		if !ok {
			continue
		}
		for innerPlace := range 2 {
			if inner, ok := asOffset(outer.x.DefiningOp(), innerPlace); ok {
				replaceOffsets(r, op, outer, inner)
				return true
			}
		}
	}
	return false
}

func replaceOffsets(r *rewrite.Rewriter, op *ir.Operation, outer, inner offset) {
	negatesInner, negatesOuter := inner.negatesC != outer.negatesX, outer.negatesC
	var c merged
	switch {
	case negatesInner == negatesOuter:
		c = merge(inner.c, outer.c, ir.Int.Add, ir.Int.AddOverflows)
	case negatesInner:
		c = merge(outer.c, inner.c, ir.Int.Sub, ir.Int.SubOverflows)
	default:
		c = merge(inner.c, outer.c, ir.Int.Sub, ir.Int.SubOverflows)
	}
	first := outer.x.DefiningOp()
	constant := partner(first, inner.x)
	if outer.negatesX {
		constant = op.Operand(0)
	}
	loc := fusedLoc(op, constant.DefiningOp())
	kind, lhs, rhs := KindAddI, inner.x, buildInt(r, loc, resultType(op), c.value)
	switch {
	case inner.negatesX != outer.negatesX:
		kind, lhs, rhs = KindSubI, rhs, lhs
	case negatesInner && negatesOuter:
		kind = KindSubI
	}
	replaceWithFlags(r, op, loc, kind, lhs, rhs, c.flags&overflowFlags(op)&overflowFlags(first))
}

// mergeFactors turns (x * c) * d into x * (c * d).
func mergeFactors(r *rewrite.Rewriter, op *ir.Operation) bool {
	first := madeBy(op.Operand(0), KindMulI)
	if first == nil {
		return false
	}
	c, okC := scalarInt(first.Operand(1))
	d, okD := scalarInt(op.Operand(1))
	if !okC || !okD {
		return false
	}
	loc, product := fusedLoc(op, first.Operand(1).DefiningOp()), merge(c, d, ir.Int.Mul, ir.Int.MulOverflows)
	factor := buildInt(r, loc, resultType(op), product.value)
	replaceWithFlags(r, op, loc, KindMulI, first.Operand(0), factor, product.flags&overflowFlags(op)&overflowFlags(first))
	return true
}

// addOfNegation turns x + y * -1 into x - y.
func addOfNegation(r *rewrite.Rewriter, op *ir.Operation) bool {
	for _, i := range [...]int{1, 0} {
		if mul := madeBy(op.Operand(i), KindMulI); mul != nil && isAllOnes(rewrite.Constant(mul.Operand(1))) {
			loc := fusedLoc(op, mul.Operand(1).DefiningOp())
			r.ReplaceOpWith(op, buildKind(r, loc, KindSubI, resultType(op), op.Operand(1-i), mul.Operand(0)))
			return true
		}
	}
	return false
}

// subOfOwnMinuend turns (a - b) - a into 0 - b.
func subOfOwnMinuend(r *rewrite.Rewriter, op *ir.Operation) bool {
	first := madeBy(op.Operand(0), KindSubI)
	if first == nil || first.Operand(0) != op.Operand(1) {
		return false
	}
	zero, ok := constfold.Integer(resultType(op), 0).(ir.TypedAttr)
	if ok {
		loc, flags := fusedLoc(op, first), overflowFlags(op)&overflowFlags(first)
		replaceWithFlags(r, op, loc, KindSubI, BuildConstant(r.Builder, loc, zero).Result(), first.Operand(1), flags)
	}
	return ok
}

// dropSecondResult replaces an extended operation whose second result is unused with a plain one.
func dropSecondResult(plain Kind) rewrite.Func {
	return func(r *rewrite.Rewriter, op *ir.Operation) bool {
		if op.Result(1).HasUses() {
			return false
		}
		r.ReplaceOp(op, buildKind(r, op.Loc(), plain, resultType(op), op.Operand(0), op.Operand(1)).Result(0), nil)
		return true
	}
}

// signedProductByOne gives the high half of x * 1 as the sign of x.
func signedProductByOne(r *rewrite.Rewriter, op *ir.Operation) bool {
	x, t, loc := op.Operand(0), resultType(op), op.Loc()
	// In one bit 1 is -1, and nothing extends to index.
	if !isOne(rewrite.Constant(op.Operand(1))) || elemWidth(t) == 1 || ir.Is[*ir.IndexType](ir.ElemOrSelf(t)) {
		return false
	}
	if x.DefiningOp() == op { // A graph region allows a circle.
		return false
	}
	negative := BuildCmpI(r.Builder, loc, CmpIPredicateSlt, x, buildInt(r, loc, t, num.FromUint64(elemWidth(t), 0)))
	r.ReplaceOp(op, x, BuildExtSI(r.Builder, loc, t, negative.Result()).Out())
	return true
}

// cancelNegations turns -x * -y into x * y, and likewise for a division.
func cancelNegations(r *rewrite.Rewriter, op *ir.Operation) bool {
	x, y := madeBy(op.Operand(0), KindNegF), madeBy(op.Operand(1), KindNegF)
	if x == nil || y == nil {
		return false
	}
	built := buildKind(r, fusedLoc(op, x, y), KindOf(op), resultType(op), x.Operand(0), y.Operand(0))
	built.SetSlot(0, op.Slot(0)) // the fast-math flags
	r.ReplaceOpWith(op, built)
	return true
}

package arith

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// replaceCasts replaces op, and the cast that feeds it, with one cast of a kind.
func replaceCasts(r *rewrite.Rewriter, op *ir.Operation, kind Kind) bool {
	first := op.Operand(0).DefiningOp()
	r.ReplaceOpWith(op, buildKind(r, fusedLoc(op, first), kind, resultType(op), first.Operand(0)))
	return true
}

// castPast makes a cast start from the operand of an earlier one of a kind.
func castPast(kind Kind) rewrite.Func {
	return func(r *rewrite.Rewriter, op *ir.Operation) bool {
		return madeBy(op.Operand(0), kind) != nil && replaceCasts(r, op, KindOf(op))
	}
}

// castThereAndBack drops a pair of index casts, unless the type between them is too narrow for the value.
func castThereAndBack(r *rewrite.Rewriter, op *ir.Operation) bool {
	first := madeBy(op.Operand(0), KindOf(op))
	if first == nil || first.Operand(0) == op.Result(0) { // A graph region allows a circle.
		return false
	}
	if first.Operand(0).Type() != resultType(op) || elemWidth(resultType(first)) < elemWidth(resultType(op)) {
		return false
	}
	r.ReplaceOp(op, first.Operand(0))
	return true
}

// signExtensionOfZeros turns extsi(extui(x)) into extui(x).
func signExtensionOfZeros(r *rewrite.Rewriter, op *ir.Operation) bool {
	return madeBy(op.Operand(0), KindExtUI) != nil && replaceCasts(r, op, KindExtUI)
}

// truncationOfExtension extends no further than the truncation keeps.
func truncationOfExtension(r *rewrite.Rewriter, op *ir.Operation) bool {
	ext := extended(op.Operand(0))
	return ext != nil && elemWidth(ext.Operand(0).Type()) < elemWidth(resultType(op)) && replaceCasts(r, op, KindOf(ext))
}

// truncationOfShift shifts in zeros rather than signs, where the truncation drops just those bits.
func truncationOfShift(r *rewrite.Rewriter, op *ir.Operation) bool {
	shift := madeBy(op.Operand(0), KindShRSI)
	if shift == nil {
		return false
	}
	amount := rewrite.Constant(shift.Operand(1))
	if n, ok := rewrite.Int64Of(amount); !ok || n != int64(elemWidth(resultType(shift))-elemWidth(resultType(op))) {
		return false
	}
	loc := fusedLoc(op, shift.Operand(1).DefiningOp())
	logical := BuildShRUI(r.Builder, loc, shift.Operand(0), BuildConstant(r.Builder, loc, amount.(ir.TypedAttr)).Result())
	logical.SetIsExact(ShRSIOp{shift}.IsExact())
	trunc := BuildTruncI(r.Builder, loc, resultType(op), logical.Result())
	trunc.SetOverflowFlags(overflowFlags(op) &^ IntegerOverflowFlagsNsw) // The dropped bits no longer repeat the sign.
	r.ReplaceOp(op, trunc.Out())
	return true
}

// converted returns the operation that defines v if that is a sitofp or an uitofp, or nil, and whether it is signed.
func converted(v *ir.Value) (op *ir.Operation, signed bool) {
	if op := madeBy(v, KindSIToFP); op != nil {
		return op, true
	}
	return madeBy(v, KindUIToFP), false
}

// magnitudeBits returns the number of bits of an integer type that are not its sign.
func magnitudeBits(t ir.Type, signed bool) int {
	if signed {
		return elemWidth(t) - 1
	}
	return elemWidth(t)
}

// truncationOfConversion converts an integer straight to the narrower format, unless the wider one rounds it: rounding
// twice may give another value than rounding once.
func truncationOfConversion(r *rewrite.Rewriter, op *ir.Operation) bool {
	first, signed := converted(op.Operand(0))
	if first == nil || (TruncFOp{op}).RoundingmodeAttr() != nil {
		return false
	}
	bits, wide := magnitudeBits(first.Operand(0).Type(), signed), formatOf(resultType(first))
	return bits <= min(wide.Precision(), wide.MaxExponent()) && replaceCasts(r, op, KindOf(first))
}

// extendedAlike returns the extensions that give the two operands of op, if they are of one kind and from one type.
func extendedAlike(op *ir.Operation) (x, y *ir.Operation, ok bool) {
	x, y = extended(op.Operand(0)), extended(op.Operand(1))
	return x, y, x != nil && y != nil && x.Info() == y.Info() && x.Operand(0).Type() == y.Operand(0).Type()
}

// narrowBitwise moves an andi, ori or xori before the extensions of its operands.
func narrowBitwise(r *rewrite.Rewriter, op *ir.Operation) bool {
	x, y, ok := extendedAlike(op)
	if ok {
		loc := fusedLoc(op, x, y)
		narrow := buildKind(r, loc, KindOf(op), x.Operand(0).Type(), x.Operand(0), y.Operand(0))
		r.ReplaceOpWith(op, buildKind(r, loc, KindOf(x), resultType(op), narrow.Result(0)))
	}
	return ok
}

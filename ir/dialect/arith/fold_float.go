package arith

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

func isPositiveZero(x ir.Float) bool { return x.IsZero() && !x.IsNegative() }
func isNegativeZero(x ir.Float) bool { return x.IsZero() && x.IsNegative() }
func isPositiveInf(x ir.Float) bool  { return x.IsInf() && !x.IsNegative() }
func isNegativeInf(x ir.Float) bool  { return x.IsInf() && x.IsNegative() }
func isFloatOne(x ir.Float) bool     { return x == num.FloatFromFloat64(x.Format(), 1) }

func foldNegF(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if inner := madeBy(op.Operand(0), KindNegF); inner != nil {
		return rewrite.ToValue(inner.Operand(0))
	}
	return convert(op, constants, func(x ir.Float) (ir.Float, bool) { return x.Neg(), true })
}

// foldFloats folds a binary operation. isNeutral, if not nil, knows the right operand that changes nothing.
func foldFloats(f func(x, y ir.Float) ir.Float, isNeutral func(ir.Float) bool) rewrite.FoldFunc {
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		if isNeutral != nil && is(constants[1], isNeutral) {
			return rewrite.ToValue(op.Operand(0))
		}
		return calculateTotal(op, constants, f)
	}
}

// foldFloatExtreme is foldFloats for a minimum or a maximum.
func foldFloatExtreme(f func(x, y ir.Float) ir.Float, isNeutral func(ir.Float) bool) rewrite.FoldFunc {
	fold := foldFloats(f, isNeutral)
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		if op.Operand(0) == op.Operand(1) {
			return rewrite.ToValue(op.Operand(0))
		}
		return fold(op, constants)
	}
}

func foldMulF(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	const zeroAbsorbs = FastMathFlagsNnan | FastMathFlagsNsz
	switch {
	case is(constants[1], isFloatOne):
		return rewrite.ToValue(op.Operand(0))
	case MulFOp{op}.Fastmath()&zeroAbsorbs == zeroAbsorbs && is(constants[1], ir.Float.IsZero):
		return rewrite.ToValue(op.Operand(1))
	}
	return calculateTotal(op, constants, ir.Float.Mul)
}

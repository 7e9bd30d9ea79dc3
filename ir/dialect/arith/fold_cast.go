package arith

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// convert folds a unary operation whose operand is a constant that f accepts.
func convert[X, R constfold.Scalar](op *ir.Operation, constants []ir.Attribute, f func(X) (R, bool)) rewrite.Folded {
	return rewrite.ToAttr(constfold.Unary(resultType(op), constants[0], f))
}

// formatOf returns the format of a float type, or of its elements.
func formatOf(t ir.Type) ir.FloatFormat { return ir.ElemOrSelf(t).(*ir.FloatType).Format() }

// skipCast makes op take the operand of the cast that feeds it.
func skipCast(op *ir.Operation) rewrite.Folded {
	op.SetOperand(0, op.Operand(0).DefiningOp().Operand(0))
	return rewrite.InPlace(op)
}

func resize(op *ir.Operation, constants []ir.Attribute, signed bool) rewrite.Folded {
	return convert(op, constants, func(x ir.Int) (ir.Int, bool) { return x.Resize(elemWidth(resultType(op)), signed), true })
}

func foldResize(signed bool) rewrite.FoldFunc {
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded { return resize(op, constants, signed) }
}

func foldExtI(signed bool) rewrite.FoldFunc {
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		if madeBy(op.Operand(0), KindOf(op)) != nil {
			return skipCast(op)
		}
		return resize(op, constants, signed)
	}
}

func foldTruncI(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if ext := extended(op.Operand(0)); ext != nil {
		switch source := ext.Operand(0); {
		case elemWidth(source.Type()) > elemWidth(resultType(op)):
			return skipCast(op)
		case source.Type() == resultType(op):
			return rewrite.ToValue(source)
		}
	}
	if inner := madeBy(op.Operand(0), KindTruncI); inner != nil {
		setOverflowFlags(op, overflowFlags(op)&overflowFlags(inner)) // The outer flags say nothing of the inner's bits.
		return skipCast(op)
	}
	return resize(op, constants, asUnsigned)
}

// changeFormat folds an extf or a truncf of a constant, if that loses nothing and so does not depend on rounding.
func changeFormat(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	return convert(op, constants, func(x ir.Float) (ir.Float, bool) {
		to := formatOf(resultType(op))
		y, exact := x.ConvertExact(to)
		losesPayload := x.IsNaN() && x.Format().HasInf() && !to.HasInf()
		return y, exact && !x.IsSignaling() && !losesPayload
	})
}

func foldExtF(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if trunc := (TruncFOp{madeBy(op.Operand(0), KindTruncF)}); trunc.Operation != nil {
		if trunc.In().Type() == resultType(op) && trunc.Fastmath()&(ExtFOp{op}).Fastmath()&FastMathFlagsContract != 0 {
			return rewrite.ToValue(trunc.In())
		}
	}
	return changeFormat(op, constants)
}

func foldTruncF(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if ext := madeBy(op.Operand(0), KindExtF); ext != nil {
		switch source := ext.Operand(0); {
		case !formatOf(source.Type()).FitsIn(formatOf(resultType(ext))):
		case elemWidth(source.Type()) > elemWidth(resultType(op)):
			return skipCast(op)
		case source.Type() == resultType(op):
			return rewrite.ToValue(source)
		}
	}
	return changeFormat(op, constants)
}

func foldIntToFloat(signed bool) rewrite.FoldFunc {
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		return convert(op, constants, func(x ir.Int) (ir.Float, bool) {
			return num.FloatFromInt(formatOf(resultType(op)), x, signed), true
		})
	}
}

func foldFloatToInt(signed bool) rewrite.FoldFunc {
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		return convert(op, constants, func(x ir.Float) (ir.Int, bool) { return x.Int(elemWidth(resultType(op)), signed) })
	}
}

func foldBitcast(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	from, to := castTypes(op)
	bits := constants[0]
	if bits == nil {
		return rewrite.Folded{}
	}
	if ir.Is[*ir.FloatType](ir.ElemOrSelf(from)) {
		integers := withElem(from, op.Context().Int(elemWidth(from)))
		bits = constfold.Unary(integers, bits, func(x ir.Float) (ir.Int, bool) { return x.Bits(), true })
	}
	if !ir.Is[*ir.FloatType](ir.ElemOrSelf(to)) {
		return rewrite.ToAttr(constfold.Unary(to, bits, func(x ir.Int) (ir.Int, bool) { return x, true }))
	}
	return rewrite.ToAttr(constfold.Unary(to, bits, func(x ir.Int) (ir.Float, bool) {
		return num.FloatFromBits(formatOf(to), x), true
	}))
}

package arith

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Many rules serve two operations, one for each way to read an integer.
const (
	asSigned   = true
	asUnsigned = false
)

// setHooks says how the operations fold and are canonicalized.
func setHooks(h *rewrite.DialectHooks) {
	h.Materialize = MaterializeConstant
	h.Inliner = &rewrite.Inliner{CanInlineOp: func(*ir.Operation, *ir.Region, *ir.Mapping) bool { return true }}
	set := func(kind Kind, fold rewrite.FoldFunc, patterns ...rewrite.Func) *rewrite.OpHooks {
		op := h.Op(int(kind))
		op.Fold, op.Canonicalize = fold, patterns
		return op
	}
	set(KindConstant, func(op *ir.Operation, _ []ir.Attribute) rewrite.Folded { return rewrite.ToAttr(op.Slot(0)) })

	set(KindAddI, foldAddI, mergeOffsets, addOfNegation)
	set(KindSubI, foldSubI, mergeOffsets, subOfOwnMinuend)
	set(KindMulI, foldMulI, mergeFactors)
	set(KindAddUIExtended, nil, dropSecondResult(KindAddI)).FoldAll = foldAddExtended
	set(KindMulSIExtended, nil, dropSecondResult(KindMulI), signedProductByOne).FoldAll = foldMulExtended
	set(KindMulUIExtended, nil, dropSecondResult(KindMulI)).FoldAll = foldMulExtended
	set(KindDivSI, foldDiv(asSigned)).Speculatable = hasSafeDivisor(asSigned)
	set(KindDivUI, foldDiv(asUnsigned)).Speculatable = hasSafeDivisor(asUnsigned)
	set(KindCeilDivSI, foldCeilDiv(asSigned)).Speculatable = hasSafeDivisor(asSigned)
	set(KindCeilDivUI, foldCeilDiv(asUnsigned)).Speculatable = hasSafeDivisor(asUnsigned)
	set(KindFloorDivSI, foldFloorDiv)
	set(KindRemSI, foldRem(asSigned))
	set(KindRemUI, foldRem(asUnsigned))
	set(KindMaxSI, foldExtreme(ir.Int.Max, asSigned))
	set(KindMaxUI, foldExtreme(ir.Int.Max, asUnsigned))
	set(KindMinSI, foldExtreme(ir.Int.Min, asSigned))
	set(KindMinUI, foldExtreme(ir.Int.Min, asUnsigned))

	set(KindAndI, foldAndI, narrowBitwise)
	set(KindOrI, foldOrI, narrowBitwise)
	set(KindXOrI, foldXOrI, invertComparison, narrowBitwise)
	set(KindShLI, foldShift(ir.Int.Shl))
	set(KindShRSI, foldShift(func(x ir.Int, n uint) ir.Int { return x.Shr(n, asSigned) }))
	set(KindShRUI, foldShift(func(x ir.Int, n uint) ir.Int { return x.Shr(n, asUnsigned) }))

	set(KindNegF, foldNegF)
	set(KindAddF, foldFloats(ir.Float.Add, isNegativeZero))
	set(KindSubF, foldFloats(ir.Float.Sub, isPositiveZero))
	set(KindMulF, foldMulF, cancelNegations)
	set(KindDivF, foldFloats(ir.Float.Div, isFloatOne), cancelNegations)
	set(KindRemF, foldFloats(ir.Float.Rem, nil))
	set(KindMaximumF, foldFloatExtreme(ir.Float.Maximum, isNegativeInf))
	set(KindMinimumF, foldFloatExtreme(ir.Float.Minimum, isPositiveInf))
	set(KindMaxNumF, foldFloatExtreme(ir.Float.MaxNum, ir.Float.IsNaN))
	set(KindMinNumF, foldFloatExtreme(ir.Float.MinNum, ir.Float.IsNaN))

	set(KindExtSI, foldExtI(asSigned), signExtensionOfZeros)
	set(KindExtUI, foldExtI(asUnsigned))
	set(KindTruncI, foldTruncI, truncationOfExtension, truncationOfShift)
	set(KindExtF, foldExtF)
	set(KindTruncF, foldTruncF, truncationOfConversion)
	set(KindSIToFP, foldIntToFloat(asSigned))
	set(KindUIToFP, foldIntToFloat(asUnsigned))
	set(KindFPToSI, foldFloatToInt(asSigned))
	set(KindFPToUI, foldFloatToInt(asUnsigned))
	set(KindIndexCast, foldResize(asSigned), castThereAndBack, castPast(KindExtSI))
	set(KindIndexCastUI, foldResize(asUnsigned), castThereAndBack, castPast(KindExtUI))
	set(KindBitcast, foldBitcast, castPast(KindBitcast))

	set(KindCmpI, foldCmpI, narrowEquality)
	set(KindCmpF, foldCmpF, compareAsIntegers)
	set(KindSelect, foldSelect, selectOfSelect, selectOnNegation, selectOfBits)
}

// MaterializeConstant builds the arith.constant or ub.poison of type t that holds value. It returns nil, having built
// nothing, if neither can. It suits [rewrite.DialectHooks.Materialize].
func MaterializeConstant(b *ir.Builder, value ir.Attribute, t ir.Type, loc ir.Location) *ir.Operation {
	switch {
	case constfold.IsPoison(value):
		return ub.BuildPoison(b, loc, t).Operation
	case ods.TypeOf(value) != t || constantFault(value, t) != "":
		return nil
	}
	return BuildConstant(b, loc, value.(ir.TypedAttr)).Operation
}

// hasSafeDivisor reports whether a division is defined for any dividend.
func hasSafeDivisor(signed bool) func(*ir.Operation) bool {
	safe := func(y ir.Int) (ir.Int, bool) { return y, !y.IsZero() && (!signed || !y.IsAllOnes()) }
	return func(op *ir.Operation) bool {
		divisor := rewrite.Constant(op.Operand(1))
		return !constfold.IsPoison(divisor) && constfold.Unary(op.Operand(1).Type(), divisor, safe) != nil
	}
}

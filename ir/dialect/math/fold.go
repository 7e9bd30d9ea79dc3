package math

import (
	"math"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/math/internal/elementary"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize = arith.MaterializeConstant
	h.Inliner = ods.InlineAnywhere()
	for kind, fold := range map[Kind]rewrite.FoldFunc{
		KindAbsI:               total(ir.Int.Abs),
		KindCountLeadingZeros:  count(ir.Int.LeadingZeros),
		KindCountTrailingZeros: count(ir.Int.TrailingZeros),
		KindCtPop:              count(ir.Int.OnesCount),
		KindIPowI:              binary(integerPower),

		KindAbsF:      total(ir.Float.Abs),
		KindCopySign:  binary(func(x, y ir.Float) (ir.Float, bool) { return withSign(x, y.IsNegative()), true }),
		KindCeil:      total(func(x ir.Float) ir.Float { return toIntegral(x, !x.IsNegative()) }),
		KindFloor:     total(func(x ir.Float) ir.Float { return toIntegral(x, x.IsNegative()) }),
		KindRound:     native(elementary.Exact(math.Round), nil),
		KindRoundEven: total(roundToEven),
		KindTrunc:     native(elementary.Exact(math.Trunc), nil),

		KindIsFinite: test(isFinite),
		KindIsInf:    test(ir.Float.IsInf),
		KindIsNaN:    test(ir.Float.IsNaN),
		KindIsNormal: test(func(x ir.Float) bool { return isFinite(x) && !x.IsZero() && !x.IsSubnormal() }),

		KindAcos: arc(elementary.Acos), KindAcosh: native(elementary.Acosh, nil),
		KindAsin: arc(elementary.Asin), KindAsinh: native(elementary.Asinh, nil),
		KindAtan: native(elementary.Atan, nil), KindAtanh: native(elementary.Atanh, nil),
		KindCos: native(elementary.Cos, nil), KindCosh: native(elementary.Cosh, nil),
		KindSin: native(elementary.Sin, nil), KindSinh: native(elementary.Sinh, nil),
		KindTan: native(elementary.Tan, nil), KindTanh: native(elementary.Tanh, nil),
		KindErf: native(elementary.Erf, nil), KindErfc: native(elementary.Erfc, nil),
		KindExp: native(elementary.Exp, nil), KindExp2: native(elementary.Exp2, nil),
		KindExpM1: native(elementary.Expm1, nil),
		KindLog:   native(elementary.Log, ir.Float.IsNegative),
		KindLog2:  native(elementary.Log2, ir.Float.IsNegative),
		KindLog10: native(elementary.Log10, ir.Float.IsNegative),
		KindLog1p: native(elementary.Log1p, func(x ir.Float) bool { return x.Add(one(x)).IsNegative() }),
		KindSqrt:  native(elementary.Exact(math.Sqrt), ir.Float.IsNegative),
		KindAtan2: binary(atan2),
		KindPowF:  binary(power),
	} {
		h.Op(int(kind)).Fold = fold
	}
}

func unary[X, R constfold.Scalar](f func(X) (R, bool)) rewrite.FoldFunc {
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		return rewrite.ToAttr(constfold.Unary(op.Result(0).Type(), constants[0], f))
	}
}

func binary[X constfold.Scalar](f func(x, y X) (X, bool)) rewrite.FoldFunc {
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		return rewrite.ToAttr(constfold.Binary(op.Result(0).Type(), constants[0], constants[1], f))
	}
}

func total[X, R constfold.Scalar](f func(X) R) rewrite.FoldFunc {
	return unary(func(x X) (R, bool) { return f(x), true })
}

func count(f func(ir.Int) int) rewrite.FoldFunc {
	return total(func(x ir.Int) ir.Int { return num.FromInt64(x.Width(), int64(f(x))) })
}

func test(f func(ir.Float) bool) rewrite.FoldFunc {
	return total(func(x ir.Float) ir.Int { return constfold.Bool(f(x)) })
}

func integerPower(base, exponent ir.Int) (ir.Int, bool) {
	result := num.FromInt64(base.Width(), 1)
	if exponent.IsNegative() && !base.IsOne() && !base.IsAllOnes() {
		return num.FromInt64(base.Width(), 0), !base.IsZero()
	}
	for i := range exponent.BitLen() {
		if exponent.Bit(i) {
			result = result.Mul(base)
		}
		base = base.Mul(base)
	}
	return result, true
}

func isFinite(x ir.Float) bool { return !x.IsNaN() && !x.IsInf() }

func one(like ir.Float) ir.Float { return num.FloatFromFloat64(like.Format(), 1) }

func withSign(x ir.Float, negative bool) ir.Float {
	if x.IsNegative() != negative {
		return x.Neg()
	}
	return x
}

// toIntegral rounds x to a whole number, away from zero or toward it.
func toIntegral(x ir.Float, away bool) ir.Float {
	if !isFinite(x) {
		return x.Add(x) // which makes a NaN quiet
	}
	size := x.Abs()
	fraction := size.Rem(one(x))
	if fraction.IsZero() {
		return x
	}
	if size = size.Sub(fraction); away {
		size = size.Add(one(x))
	}
	return withSign(size, x.IsNegative())
}

func roundToEven(x ir.Float) ir.Float {
	size := x.Abs()
	fraction := size.Rem(one(x))
	order, _ := fraction.Add(fraction).Cmp(one(x))
	odd, _ := size.Rem(one(x).Add(one(x))).Cmp(one(x))
	return toIntegral(x, order > 0 || order == 0 && odd > 0)
}

// isNative reports whether x is a single or a double, the only formats in which elementary functions fold.
func isNative(x ir.Float) bool { return x.Format() == ir.F32 || x.Format() == ir.F64 }

// resultOf rounds v to the format of x. A NaN is the first that an argument brought, or else the negative one that
// x86 processors make.
func resultOf(v float64, x, y ir.Float) ir.Float {
	switch {
	case !math.IsNaN(v):
		return num.FloatFromFloat64(x.Format(), v)
	case x.IsNaN() || y.IsNaN():
		return x.Add(y)
	}
	return num.NaN(x.Format()).Neg()
}

func evaluate(f elementary.Func, x ir.Float) ir.Float {
	if x.Format() == ir.F64 {
		return resultOf(f.At(x.Float64()), x, x)
	}
	return resultOf(f.Rough(x.Float64()), x, x)
}

// native folds a function of singles or doubles, but not where declines, which may be nil, says so.
func native(f elementary.Func, declines func(ir.Float) bool) rewrite.FoldFunc {
	return unary(func(x ir.Float) (ir.Float, bool) {
		if !isNative(x) || declines != nil && declines(x) {
			return x, false
		}
		return evaluate(f, x), true
	})
}

// arc folds the inverse of the sine or the cosine, which is a positive NaN outside its domain.
func arc(f elementary.Func) rewrite.FoldFunc {
	return unary(func(x ir.Float) (ir.Float, bool) {
		if math.Abs(x.Float64()) > 1 {
			return num.NaN(x.Format()), isNative(x)
		}
		return evaluate(f, x), isNative(x)
	})
}

func atan2(y, x ir.Float) (ir.Float, bool) {
	if x.IsZero() && y.IsZero() {
		return num.NaN(x.Format()), true
	}
	return resultOf(elementary.Atan2(y.Float64(), x.Float64()), y, x), isNative(x)
}

func power(x, y ir.Float) (ir.Float, bool) {
	return resultOf(elementary.Pow(x.Float64(), y.Float64()), x, y), isNative(x)
}

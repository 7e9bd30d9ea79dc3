package scalarllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// The classes that llvm.is.fpclass tests for.
const (
	classNaN      = 0x003
	classInfinite = 0x204
	classNormal   = 0x108
	classFinite   = 0x1f8
)

// MathPatterns returns the patterns of the math dialect. That of log1p, which is imprecise near zero, is optional.
func MathPatterns(approximateLog1p bool) []llvmconv.Pattern {
	patterns := []llvmconv.Pattern{
		numeric("math.absf", direct(llvm.KindFAbs)),
		numeric("math.absi", func(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
			return one(llvm.BuildAbs(l.B, l.Loc, t, x[0], false).Res())
		}),
		numeric("math.acos", direct(llvm.KindACos)),
		numeric("math.asin", direct(llvm.KindASin)),
		numeric("math.atan", direct(llvm.KindATan)),
		numeric("math.atan2", direct(llvm.KindATan2)),
		numeric("math.ceil", direct(llvm.KindFCeil)),
		numeric("math.clampf", clamp),
		numeric("math.copysign", direct(llvm.KindCopySign)),
		numeric("math.cos", direct(llvm.KindCos)),
		numeric("math.cosh", direct(llvm.KindCosh)),
		numeric("math.ctlz", func(l lowering, _ ir.Type, x []*ir.Value) []*ir.Value {
			return one(llvm.BuildCountLeadingZeros(l.B, l.Loc, x[0], false).Res())
		}),
		numeric("math.ctpop", direct(llvm.KindCtPop)),
		numeric("math.cttz", func(l lowering, _ ir.Type, x []*ir.Value) []*ir.Value {
			return one(llvm.BuildCountTrailingZeros(l.B, l.Loc, x[0], false).Res())
		}),
		numeric("math.exp", direct(llvm.KindExp)),
		numeric("math.exp2", direct(llvm.KindExp2)),
		numeric("math.expm1", expMinusOne),
		numeric("math.floor", direct(llvm.KindFFloor)),
		numeric("math.fma", direct(llvm.KindFMA)),
		{Root: "math.fpowi", Lower: integerPower},
		numeric("math.isfinite", inClass(classFinite)),
		numeric("math.isinf", inClass(classInfinite)),
		numeric("math.isnan", inClass(classNaN)),
		numeric("math.isnormal", inClass(classNormal)),
		numeric("math.log", direct(llvm.KindLog)),
		numeric("math.log10", direct(llvm.KindLog10)),
		numeric("math.log2", direct(llvm.KindLog2)),
		numeric("math.powf", direct(llvm.KindPow)),
		numeric("math.round", direct(llvm.KindRound)),
		numeric("math.roundeven", direct(llvm.KindRoundEven)),
		numeric("math.rsqrt", inverseRoot),
		numeric("math.sin", direct(llvm.KindSin)),
		numeric("math.sincos", sineAndCosine),
		numeric("math.sinh", direct(llvm.KindSinh)),
		numeric("math.sqrt", direct(llvm.KindSqrt)),
		numeric("math.tan", direct(llvm.KindTan)),
		numeric("math.tanh", direct(llvm.KindTanh)),
		numeric("math.trunc", direct(llvm.KindFTrunc)),
	}
	if approximateLog1p {
		patterns = append(patterns, numeric("math.log1p", logOfOnePlus))
	}
	return patterns
}

func clamp(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
	return one(l.heir(llvm.KindMaximum, t, l.heir(llvm.KindMinimum, t, x[0], x[2]), x[1]))
}

func expMinusOne(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
	unit := l.float(t, 1)
	return one(l.heir(llvm.KindFSub, t, l.heir(llvm.KindExp, t, x[0]), unit))
}

func logOfOnePlus(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
	return one(l.heir(llvm.KindLog, t, l.heir(llvm.KindFAdd, t, l.float(t, 1), x[0])))
}

func inverseRoot(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
	return one(l.heir(llvm.KindFDiv, t, l.float(t, 1), l.heir(llvm.KindSqrt, t, x[0])))
}

func sineAndCosine(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
	return l.pair(t, t, func(both ir.Type) *ir.Value { return l.heir(llvm.KindSincos, both, x[0]) })
}

func inClass(classes int64) formula {
	return func(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
		return one(llvm.BuildIsFPClass(l.B, l.Loc, t, x[0], classes).Res())
	}
}

// integerPower leaves vectors alone, since llvm.powi takes one exponent for all lanes.
func integerPower(r *llvmconv.Rewriter, op *ir.Operation) bool {
	return !ir.Is[*ir.VectorType](op.Operand(1).Type()) && computable(op) && elementwise(r, op, direct(llvm.KindPowI))
}

package scalar

import (
	gomath "math"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/math"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/rewrite"
)

// isSmall reports whether t is of floats that LLVM only carries as bits.
func isSmall(t ir.Type) bool {
	float, ok := ir.ElemOrSelf(t).(*ir.FloatType)
	return ok && float.Width() <= 8
}

// floatExpansion returns what legalize-floats replaces op with, or nil if it stays.
func floatExpansion(op *ir.Operation) expansion {
	if dialect := op.Info().DialectName(); dialect != "arith" && dialect != "math" || op.NumOperands() == 0 ||
		ir.Is[*ir.TensorType](op.Result(0).Type()) {
		return nil
	}
	takesSmall, givesSmall := isSmall(op.Operand(0).Type()), isSmall(op.Result(0).Type())
	switch kind := arith.KindOf(op); {
	case kind == arith.KindBitcast, kind == arith.KindSelect:
	case kind == arith.KindScalingExtF:
		return scalingExtend
	case kind == arith.KindScalingTruncF:
		return scalingTruncate
	case kind == arith.KindTruncF && givesSmall:
		return roundToSmall
	case kind == arith.KindTruncF && (arith.TruncFOp{Operation: op}).RoundingmodeAttr() != nil:
		return roundAsDirected
	case kind == arith.KindExtF && takesSmall:
		return func(e emit.Arith, op *ir.Operation) *ir.Value {
			to := op.Result(0).Type()
			return emit.Floats{Arith: e}.Resize(to, newBitCaster(e, to).fromSmall(op.Operand(0)))
		}
	case takesSmall, givesSmall:
		return inSinglePrecision
	case kind == arith.KindMaximumF && floatOf(op.Result(0)).Width() > 64:
		return extreme(arith.CmpFPredicateUGT)
	case kind == arith.KindMinimumF && floatOf(op.Result(0)).Width() > 64:
		return extreme(arith.CmpFPredicateULT)
	case math.KindOf(op) == math.KindLog1p:
		return precisely(logOfOnePlus)
	case math.KindOf(op) == math.KindExpM1:
		return precisely(expMinusOne)
	}
	return nil
}

func floatLegality(op *ir.Operation) rewrite.Legality {
	if floatExpansion(op) != nil {
		return rewrite.Illegal
	}
	return rewrite.Legal
}

func floatPatterns() (patterns []rewrite.ConversionPattern) {
	expand := expansion(func(e emit.Arith, op *ir.Operation) *ir.Value { return floatExpansion(op)(e, op) })
	for name := range strings.FieldsSeq("addf cmpf divf extf fptosi fptoui maximumf maxnumf minimumf minnumf mulf negf remf " +
		"scaling_extf scaling_truncf sitofp subf truncf uitofp") {
		patterns = append(patterns, expand.on("arith."+name))
	}
	for name := range strings.FieldsSeq(libmOps + " absf clampf copysign fpowi isfinite isinf isnan isnormal powf") {
		patterns = append(patterns, expand.on("math."+name))
	}
	return append(patterns, rewrite.ConversionPattern{Root: "math.sincos", Convert: splitSincos})
}

func splitSincos(r *rewrite.ConversionRewriter, op *ir.Operation) bool {
	f := emit.Floats{Arith: emit.Arith{B: r.Builder, Loc: op.Loc()}}
	r.ReplaceOp(op, f.Math(math.KindSin, op.Operand(0)), f.Math(math.KindCos, op.Operand(0)))
	return true
}

// atLeastSingle widens floats of fewer than 32 bits to f32.
func atLeastSingle(e emit.Arith, x *ir.Value) *ir.Value {
	if floatOf(x).Width() >= 32 {
		return x
	}
	return emit.Floats{Arith: e}.Resize(emit.WithElem(x.Type(), x.Type().Context().Float(num.F32)), x)
}

// inSinglePrecision repeats an operation on small floats in f32, and rounds its result.
func inSinglePrecision(e emit.Arith, op *ir.Operation) *ir.Value {
	f, to := emit.Floats{Arith: e}, op.Result(0).Type()
	if math.KindOf(op) == math.KindIsNormal { // What is subnormal in a small format is normal in f32.
		size := f.Abs(atLeastSingle(e, op.Operand(0)))
		least := e.Float(size.Type(), leastNormal(floatOf(op.Operand(0)).Format()))
		return e.And(e.CmpF(arith.CmpFPredicateOGE, size, least), f.Below(size, gomath.Inf(1)))
	}
	state := ir.OpState{Info: op.Info(), Loc: e.Loc, Operands: op.Operands().Values(), Types: []ir.Type{to}}
	for i, x := range state.Operands {
		if isSmall(x.Type()) {
			state.Operands[i] = atLeastSingle(e, x)
		}
	}
	if isSmall(to) {
		state.Types[0] = emit.WithElem(to, to.Context().Float(num.F32))
	}
	for _, attr := range op.AppendAttrs(nil) {
		state.SetAttr(attr.Name, attr.Value)
	}
	return f.Resize(to, e.B.Create(&state).Result(0))
}

func roundToSmall(e emit.Arith, op *ir.Operation) *ir.Value {
	if cast := (arith.TruncFOp{Operation: op}); cast.RoundingmodeAttr() != nil && cast.Roundingmode() != arith.RoundingModeToNearestEven {
		return nil
	}
	return toSmall(e, op)
}

// roundAsDirected rounds to nearest, and steps to the neighbour if that went the wrong way. LLVM's constrained intrinsic
// would only assume that the processor is in the mode asked for.
func roundAsDirected(e emit.Arith, op *ir.Operation) *ir.Value {
	f, x, to := emit.Floats{Arith: e}, op.Operand(0), op.Result(0).Type()
	nearest, mode := f.Resize(to, x), arith.TruncFOp{Operation: op}.Roundingmode()
	if mode == arith.RoundingModeToNearestEven {
		return nearest
	}
	if floatOf(nearest).Format() == num.F80 { // Its neighbours are not one apart as integers.
		return nil
	}
	words := emit.WithElem(to, to.Context().Int(floatOf(nearest).Width()))
	bits, one := e.Bitcast(words, nearest), e.Int(words, 1)
	sizeOf := func(narrow *ir.Value) *ir.Value { return f.Abs(f.Resize(x.Type(), narrow)) }
	exact, size := f.Abs(x), sizeOf(nearest)
	outer := e.Bitcast(to, e.Select(e.CmpF(arith.CmpFPredicateOLT, size, exact), e.Add(bits, one), bits))
	if mode == arith.RoundingModeToNearestAway {
		return e.Select(e.CmpF(arith.CmpFPredicateOEQ, f.Sub(exact, size), f.Sub(sizeOf(outer), exact)), outer, nearest)
	}
	inner := e.Bitcast(to, e.Select(e.CmpF(arith.CmpFPredicateOGT, size, exact), e.Sub(bits, one), bits))
	switch mode {
	case arith.RoundingModeUpward:
		return e.Select(f.Above(x, 0), outer, inner)
	case arith.RoundingModeDownward:
		return e.Select(f.Below(x, 0), outer, inner)
	}
	return inner
}

// extreme is maximumf or minimumf for the widest floats, on which LLVM's x86 backend fails. Signs decide between zeros.
func extreme(p arith.CmpFPredicate) expansion {
	return func(e emit.Arith, op *ir.Operation) *ir.Value {
		f, x, y := emit.Floats{Arith: e}, op.Operand(0), op.Operand(1)
		one := e.Float(x.Type(), 1)
		bySign := e.Select(e.CmpF(p, f.CopySign(one, x), f.CopySign(one, y)), x, y)
		return e.Select(e.CmpF(arith.CmpFPredicateOEQ, x, y), bySign, pickFloat(p, 1)(e, op))
	}
}

// precisely applies a formula in at least 32 bits.
func precisely(formula func(emit.Floats, *ir.Value) *ir.Value) expansion {
	return func(e emit.Arith, op *ir.Operation) *ir.Value {
		f := emit.Floats{Arith: e}
		return f.Resize(op.Result(0).Type(), formula(f, atLeastSingle(e, op.Operand(0))))
	}
}

// logOfOnePlus makes up for the rounding of u = 1 + x with the factor x / (u - 1), after Kahan.
func logOfOnePlus(f emit.Floats, x *ir.Value) *ir.Value {
	u := f.Plus(x, 1)
	isExact := f.Or(f.Equals(u, 1), f.Equals(u, gomath.Inf(1)))
	return f.Select(isExact, x, f.Mul(f.Math(math.KindLog, u), f.Div(x, f.Plus(u, -1))))
}

// expMinusOne makes up for the rounding of u = exp(x) with the factor x / log(u), where u - 1 cancels.
func expMinusOne(f emit.Floats, x *ir.Value) *ir.Value {
	u := f.Math(math.KindExp, x)
	rough := f.Plus(u, -1)
	near := f.Select(f.Equals(u, 1), x, f.Mul(rough, f.Div(x, f.Math(math.KindLog, u))))
	return f.Select(f.Below(f.Abs(x), 1), near, rough)
}

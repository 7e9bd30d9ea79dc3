package scalar

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/rewrite"
)

// An expansion builds the result of op out of simpler arith operations. It returns nil if it cannot.
type expansion func(e emit.Arith, op *ir.Operation) *ir.Value

func (x expansion) on(root string) rewrite.ConversionPattern {
	return rewrite.ConversionPattern{Root: root, Convert: func(r *rewrite.ConversionRewriter, op *ir.Operation) bool {
		v := x(emit.Arith{B: r.Builder, Loc: op.Loc()}, op)
		if v != nil {
			r.ReplaceOp(op, v)
		}
		return v != nil
	}}
}

// withConstants restricts an expansion to the types that it can make constants of.
func withConstants(x expansion) expansion {
	return func(e emit.Arith, op *ir.Operation) *ir.Value {
		if !emit.HasSplats(op.Result(0).Type()) {
			return nil
		}
		return x(e, op)
	}
}

func expansionPatterns() []rewrite.ConversionPattern {
	return []rewrite.ConversionPattern{
		divide(emit.Arith.CeilDivUnsigned).on("arith.ceildivui"),
		divide(emit.Arith.CeilDiv).on("arith.ceildivsi"),
		divide(emit.Arith.FloorDiv).on("arith.floordivsi"),
		pickInt(arith.CmpIPredicateSgt).on("arith.maxsi"),
		pickInt(arith.CmpIPredicateUgt).on("arith.maxui"),
		pickInt(arith.CmpIPredicateSlt).on("arith.minsi"),
		pickInt(arith.CmpIPredicateUlt).on("arith.minui"),
		pickFloat(arith.CmpFPredicateUGT, 1).on("arith.maximumf"),
		pickFloat(arith.CmpFPredicateULT, 1).on("arith.minimumf"),
		pickFloat(arith.CmpFPredicateUGT, 0).on("arith.maxnumf"),
		pickFloat(arith.CmpFPredicateULT, 0).on("arith.minnumf"),
		withConstants(extendSmallFloat).on("arith.extf"),
		withConstants(truncateToSmallFloat).on("arith.truncf"),
		expansion(scalingExtend).on("arith.scaling_extf"),
		expansion(scalingTruncate).on("arith.scaling_truncf"),
	}
}

func (o ExpandOptions) legality(op *ir.Operation) rewrite.Legality {
	switch arith.KindOf(op) {
	case arith.KindNone:
		if op.Info().DialectName() != "vector" {
			return rewrite.Tolerated
		}
	case arith.KindCeilDivSI, arith.KindCeilDivUI, arith.KindFloorDivSI,
		arith.KindMaxSI, arith.KindMaxUI, arith.KindMinSI, arith.KindMinUI,
		arith.KindMaximumF, arith.KindMinimumF, arith.KindMaxNumF, arith.KindMinNumF,
		arith.KindScalingExtF, arith.KindScalingTruncF:
		return rewrite.Illegal
	case arith.KindExtF:
		if o.expands(floatOf(op.Operand(0)), floatOf(op.Result(0))) {
			return rewrite.Illegal
		}
	case arith.KindTruncF:
		if o.expands(floatOf(op.Result(0)), floatOf(op.Operand(0))) {
			return rewrite.Illegal
		}
	}
	return rewrite.Legal
}

// expands reports whether conversions between two formats are to be expanded.
func (o ExpandOptions) expands(narrow, wide *ir.FloatType) bool {
	switch narrow.Format() {
	case num.BF16:
		return o.BF16 && wide.Format() == num.F32
	case num.F8E8M0FNU:
		return o.F8E8M0
	case num.F4E2M1FN:
		return o.F4E2M1
	}
	return false
}

// floatOf returns the type of a float, or of the elements of a vector or tensor of floats.
func floatOf(v *ir.Value) *ir.FloatType { return ir.ElemOrSelf(v.Type()).(*ir.FloatType) }

func divide(by func(e emit.Arith, x, y *ir.Value) *ir.Value) expansion {
	return withConstants(func(e emit.Arith, op *ir.Operation) *ir.Value { return by(e, op.Operand(0), op.Operand(1)) })
}

// pickInt takes the first operand if it compares so with the second.
func pickInt(p arith.CmpIPredicate) expansion {
	return func(e emit.Arith, op *ir.Operation) *ir.Value {
		x, y := op.Operand(0), op.Operand(1)
		return e.Select(e.Cmp(p, x, y), x, y)
	}
}

// pickFloat is like pickInt, but takes the second operand whenever the one at index tested is NaN. With an unordered
// predicate, testing the second prefers a NaN, and testing the first avoids one.
func pickFloat(p arith.CmpFPredicate, tested int) expansion {
	return func(e emit.Arith, op *ir.Operation) *ir.Value {
		x, y := op.Operand(0), op.Operand(1)
		picked := e.Select(e.CmpF(p, x, y), x, y)
		return e.Select(e.CmpF(arith.CmpFPredicateUNO, op.Operand(tested), op.Operand(tested)), y, picked)
	}
}

// resize converts x to a float type of another width, or of its own type, with the fast-math flags of the operation like.
func resize(e emit.Arith, x *ir.Value, to ir.Type, like *ir.Operation) *ir.Value {
	if x.Type() == to {
		return x
	}
	cast := emit.Floats{Arith: e}.Resize(to, x)
	copyAttr(cast.DefiningOp(), like, "fastmath")
	return cast
}

func copyAttr(to, from *ir.Operation, name string) {
	if a := from.Attr(name); a != nil {
		to.SetAttr(name, a)
	}
}

func extendSmallFloat(e emit.Arith, op *ir.Operation) *ir.Value {
	x, to := op.Operand(0), op.Result(0).Type()
	caster := newBitCaster(e, to)
	switch floatOf(x).Format() {
	case num.BF16:
		return caster.fromBF16(x)
	case num.F8E8M0FNU:
		return resize(e, caster.fromE8M0(x), to, op)
	}
	return resize(e, caster.fromE2M1(x), to, op)
}

func truncateToSmallFloat(e emit.Arith, op *ir.Operation) *ir.Value {
	if (arith.TruncFOp{Operation: op}).RoundingmodeAttr() != nil {
		return nil
	}
	if to := op.Result(0).Type(); !isSmall(to) {
		return newBitCaster(e, to).toBF16(op.Operand(0), to)
	}
	return toSmall(e, op)
}

// scaleOf returns the scale of a scaling cast as a power of two of type t, or nil if the scale or t is too narrow for that.
func scaleOf(e emit.Arith, op *ir.Operation, t ir.Type) *ir.Value {
	scale := op.Operand(1)
	if floatOf(scale).Width() >= 16 {
		scale = resize(e, scale, emit.WithElem(scale.Type(), t.Context().Float(num.F8E8M0FNU)), op)
	}
	if floatOf(scale).Format() != num.F8E8M0FNU || ir.BitWidth(ir.ElemOrSelf(t)) <= floatOf(scale).Width() {
		return nil
	}
	return resize(e, scale, t, op)
}

func scalingExtend(e emit.Arith, op *ir.Operation) *ir.Value {
	to := op.Result(0).Type()
	scale := scaleOf(e, op, to)
	if scale == nil {
		return nil
	}
	product := arith.BuildMulF(e.B, e.Loc, resize(e, op.Operand(0), to, op), scale)
	copyAttr(product.Operation, op, "fastmath")
	return product.Result()
}

func scalingTruncate(e emit.Arith, op *ir.Operation) *ir.Value {
	x := op.Operand(0)
	scale := scaleOf(e, op, x.Type())
	if scale == nil {
		return nil
	}
	quotient := arith.BuildDivF(e.B, e.Loc, x, scale)
	copyAttr(quotient.Operation, op, "fastmath")
	narrow := resize(e, quotient.Result(), op.Result(0).Type(), op)
	copyAttr(narrow.DefiningOp(), op, "roundingmode")
	return narrow
}

package complexes

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize = materialize
	h.Inliner = ods.InlineAnywhere()
	for kind, fold := range map[Kind]rewrite.FoldFunc{
		KindAdd: foldAdd, KindSub: foldSub, KindMul: foldByOne, KindDiv: foldByOne,
		KindCreate: foldCreate, KindRe: foldPart, KindIm: foldPart, KindBitcast: foldBitcast,
		KindNeg: undoes(KindNeg), KindConj: undoes(KindConj), KindLog: undoes(KindExp), KindExp: undoes(KindLog),
	} {
		h.Op(int(kind)).Fold = fold
	}
	h.Op(int(KindRe)).Canonicalize = []rewrite.Func{partOfNegation}
	h.Op(int(KindIm)).Canonicalize = []rewrite.Func{partOfNegation}
	h.Op(int(KindBitcast)).Canonicalize = []rewrite.Func{mergeWithEarlierCast, mergeWithLaterCast}
}

func materialize(b *ir.Builder, value ir.Attribute, t ir.Type, loc ir.Location) *ir.Operation {
	parts, isArray := value.(*ir.ArrayAttr)
	if pair, ok := t.(*ir.ComplexType); ok && isArray && isPair(parts.Elems(), pair) {
		return BuildConstant(b, loc, t, parts.Elems()).Operation
	}
	return arith.MaterializeConstant(b, value, t, loc)
}

// definition returns the operation that defines v if it is of a kind, or else nil.
func definition(v *ir.Value, kind Kind) *ir.Operation {
	if op := v.DefiningOp(); op != nil && KindOf(op) == kind {
		return op
	}
	return nil
}

// partsOf returns the two parts of a constant, or nil.
func partsOf(constant ir.Attribute) []ir.Attribute {
	if a, ok := constant.(*ir.ArrayAttr); ok && len(a.Elems()) == 2 {
		return a.Elems()
	}
	return nil
}

// equals reports whether a constant is the real number v.
func equals(constant ir.Attribute, v float64) bool {
	parts := partsOf(constant)
	if parts == nil {
		return false
	}
	re, okRe := rewrite.FloatOf(parts[0])
	im, okIm := rewrite.FloatOf(parts[1])
	if !okRe || !okIm || !im.IsZero() {
		return false
	}
	order, ordered := re.Cmp(num.FloatFromFloat64(re.Format(), v))
	return ordered && order == 0
}

// before returns a if v is the operation of a kind on a and b, or else nil.
func before(v *ir.Value, kind Kind, b *ir.Value) *ir.Value {
	if op := definition(v, kind); op != nil && op.Operand(1) == b {
		return op.Operand(0)
	}
	return nil
}

func foldAdd(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	for i := range 2 {
		if a := before(op.Operand(i), KindSub, op.Operand(1-i)); a != nil {
			return rewrite.ToValue(a)
		}
	}
	return firstIf(op, equals(constants[1], 0))
}

func foldSub(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if a := before(op.Operand(0), KindAdd, op.Operand(1)); a != nil {
		return rewrite.ToValue(a)
	}
	return firstIf(op, equals(constants[1], 0))
}

func foldByOne(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	return firstIf(op, equals(constants[1], 1))
}

func foldBitcast(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	return firstIf(op, op.Operand(0).Type() == op.Result(0).Type())
}

// firstIf folds op to its first operand on a condition.
func firstIf(op *ir.Operation, condition bool) rewrite.Folded {
	if condition {
		return rewrite.ToValue(op.Operand(0))
	}
	return rewrite.Folded{}
}

// undoes returns the folder of the inverse of a kind of operation.
func undoes(kind Kind) rewrite.FoldFunc {
	return func(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
		if inner := definition(op.Operand(0), kind); inner != nil {
			return rewrite.ToValue(inner.Operand(0))
		}
		return rewrite.Folded{}
	}
}

func foldCreate(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	re, im := definition(op.Operand(0), KindRe), definition(op.Operand(1), KindIm)
	if re == nil || im == nil {
		return rewrite.Folded{}
	}
	return firstIf(re, re.Operand(0) == im.Operand(0))
}

// partIndex returns 0 for complex.re and 1 for complex.im.
func partIndex(op *ir.Operation) int {
	if KindOf(op) == KindIm {
		return 1
	}
	return 0
}

func foldPart(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if parts := partsOf(constants[0]); parts != nil {
		return rewrite.ToAttr(parts[partIndex(op)])
	}
	if create := definition(op.Operand(0), KindCreate); create != nil {
		return rewrite.ToValue(create.Operand(partIndex(op)))
	}
	return rewrite.Folded{}
}

// partOfNegation turns a part of -create(a, b) into -a or -b.
func partOfNegation(r *rewrite.Rewriter, op *ir.Operation) bool {
	neg := definition(op.Operand(0), KindNeg)
	if neg == nil {
		return false
	}
	create := definition(neg.Operand(0), KindCreate)
	if create != nil {
		r.ReplaceOpWith(op, arith.BuildNegF(r.Builder, op.Loc(), create.Operand(partIndex(op))).Operation)
	}
	return create != nil
}

// replaceWithCast replaces op with a bitcast of v, of the dialect that the types call for. It declines a cast between two
// types of complex number, which neither dialect has.
func replaceWithCast(r *rewrite.Rewriter, op *ir.Operation, v *ir.Value) bool {
	t := op.Result(0).Type()
	r.Before(op)
	switch from, to := ir.Is[*ir.ComplexType](v.Type()), ir.Is[*ir.ComplexType](t); {
	case t == v.Type():
		r.ReplaceOp(op, v)
	case from && to:
		return false
	case from || to:
		r.ReplaceOpWith(op, BuildBitcast(r.Builder, op.Loc(), t, v).Operation)
	default:
		r.ReplaceOpWith(op, arith.BuildBitcast(r.Builder, op.Loc(), t, v).Operation)
	}
	return true
}

func mergeWithEarlierCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := op.Operand(0).DefiningOp()
	return inner != nil && inner != op && (KindOf(inner) == KindBitcast || arith.KindOf(inner) == arith.KindBitcast) &&
		replaceWithCast(r, op, inner.Operand(0))
}

func mergeWithLaterCast(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	var casts []*ir.Operation
	for use := range op.Result(0).Uses() {
		if arith.KindOf(use.Owner()) == arith.KindBitcast {
			casts = append(casts, use.Owner())
		}
	}
	for _, cast := range casts {
		changed = replaceWithCast(r, cast, op.Operand(0)) || changed
	}
	return changed
}

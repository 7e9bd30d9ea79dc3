package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Combiner returns the operation that k stands for on elements of type t, which [CombiningKind.HasCombiner] must accept.
func (k CombiningKind) Combiner(t ir.Type) arith.Kind {
	if ir.Is[*ir.FloatType](t) && k == CombiningKindADD {
		return arith.KindAddF
	}
	if ir.Is[*ir.FloatType](t) && k == CombiningKindMUL {
		return arith.KindMulF
	}
	return [...]arith.Kind{
		CombiningKindADD: arith.KindAddI, CombiningKindMUL: arith.KindMulI,
		CombiningKindMINUI: arith.KindMinUI, CombiningKindMINSI: arith.KindMinSI,
		CombiningKindMAXUI: arith.KindMaxUI, CombiningKindMAXSI: arith.KindMaxSI,
		CombiningKindMINNUMF: arith.KindMinNumF, CombiningKindMAXNUMF: arith.KindMaxNumF,
		CombiningKindMINIMUMF: arith.KindMinimumF, CombiningKindMAXIMUMF: arith.KindMaximumF,
		CombiningKindAND: arith.KindAndI, CombiningKindOR: arith.KindOrI, CombiningKindXOR: arith.KindXOrI,
	}[k]
}

// HasCombiner reports whether the arith dialect can combine elements of type t.
func (k CombiningKind) HasCombiner(t ir.Type) bool {
	return k.combines(t) && (!ir.Is[*ir.IntegerType](t) || ods.IsSignless(t))
}

// combine builds what a reduction does to two values.
func combine(r *rewrite.Rewriter, reduction *ir.Operation, kind CombiningKind, x, y *ir.Value) *ir.Value {
	info := r.Context().Dialect("arith").OpAt(int(kind.Combiner(ir.ElemOrSelf(x.Type()))))
	s := ir.OpState{Info: info, Loc: reduction.Loc(), Operands: []*ir.Value{x, y}, Types: []ir.Type{x.Type()}}
	if KindOf(reduction) == KindReduction && info.Def.Slot("fastmath") >= 0 {
		s.SetAttr("fastmath", ReductionOp{reduction}.Fastmath())
	}
	return r.ValueOrFold(r.Create(&s).Result(0))
}

// reduceTrivially replaces a reduction that has one element for each of its result, and the mask around it if there is one.
// with builds the result from those elements.
func reduceTrivially(r *rewrite.Rewriter, op *ir.Operation, with func(*ir.Value) *ir.Value) bool {
	dims := dimsOf(op.Result(0).Type())
	reshape := func(v *ir.Value) *ir.Value {
		if len(dims) == 0 {
			return buildExtract(r, op.Loc(), v, make([]int64, typeOf(v).Rank()))
		}
		return BuildShapeCast(r.Builder, op.Loc(), vectorOf(dims, typeOf(v).Elem()), v).Result()
	}
	if !isMasked(op) {
		return forward(r, op, with(reshape(op.Operand(0))))
	}
	outer := op.Parent()
	r.Before(outer)
	mask := reshape(outer.Operand(0))
	result := with(reshape(op.Operand(0)))
	if op.NumOperands() > 1 {
		result = arith.BuildSelect(r.Builder, op.Loc(), mask, result, op.Operand(1)).Result()
	}
	return forward(r, outer, result)
}

func reductionOfOneElement(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := ReductionOp{op}
	t := typeOf(o.Vector())
	if sizeOf(t) != 1 || t.Scalable() || o.Acc() != nil && !o.Kind().HasCombiner(t.Elem()) {
		return false
	}
	return reduceTrivially(r, op, func(v *ir.Value) *ir.Value {
		if o.Acc() == nil {
			return v
		}
		return combine(r, op, o.Kind(), v, o.Acc())
	})
}

// foldMultiReduction folds one of rank 1 that reduces nothing. As in MLIR, its accumulator is then ignored.
func foldMultiReduction(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	if source := op.Operand(0); rankOf(source.Type()) == 1 && source.Type() == op.Result(0).Type() {
		return rewrite.ToValue(source)
	}
	return rewrite.Folded{}
}

func reductionOfUnitDims(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := MultiDimReductionOp{op}
	_, reduced := splitReduced(o)
	return len(slices.DeleteFunc(reduced, dim.isUnit)) == 0 && o.Kind().HasCombiner(typeOf(o.Source()).Elem()) &&
		reduceTrivially(r, op, func(v *ir.Value) *ir.Value { return combine(r, op, o.Kind(), o.Acc(), v) })
}

// contractionIntoSum turns the sum of a value and a contraction that starts from zero into one that starts from that value.
func contractionIntoSum(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := ContractionOp{op}
	start := asDense(rewrite.Constant(o.Acc()), o.Acc().Type())
	if o.Kind() != CombiningKindADD || start == nil || slices.ContainsFunc(start.Data(), func(b byte) bool { return b != 0 }) {
		return false
	}
	for use := range op.Result(0).Uses() {
		if sum := use.Owner(); arith.KindOf(sum) == arith.KindAddF || arith.KindOf(sum) == arith.KindAddI {
			r.Before(sum)
			fused := r.Clone(op, new(ir.Mapping))
			ContractionOp{fused}.SetAcc(sum.Operand(1 - use.Index()))
			return replace(r, sum, fused)
		}
	}
	return false
}

package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

// foldMemRefCasts keeps casts that hide sizes which disagree: that is a fault only if the operation runs.
func foldMemRefCasts(op *ir.Operation, _ []ir.Attribute, _ []rewrite.Folded) bool {
	before := op.Operands().Values()
	if !strided.FoldCasts(op, nil) {
		return false
	}
	holds := func(verify func(*ir.Operation) error) bool { return verify == nil || verify(op) == nil }
	if holds(op.Info().Verify) && holds(op.Info().VerifyRegions) {
		return true
	}
	for i, v := range before {
		op.SetOperand(i, v)
	}
	return false
}

func foldStructured(op *ir.Operation, _ []ir.Attribute, results []rewrite.Folded) bool {
	switch KindOf(op) {
	case KindMap, KindReduce, KindBroadcast: // these demand equal shapes
		return false
	case KindTranspose:
		if len(results) == 0 || !slices.IsSorted(TransposeOp{op}.Permutation().Int64s()) {
			return false
		}
		results[0] = rewrite.ToValue(op.Operand(0))
		return true
	}
	return foldMemRefCasts(op, nil, nil)
}

// foldIndex folds the counter of a loop that runs once.
func foldIndex(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	s, ok := AsStructured(op.Parent())
	if !ok || s.Extents()[IndexOp{op}.Dim()].size(s.Operation) != 1 {
		return rewrite.Folded{}
	}
	return rewrite.ToAttr(ir.NewInteger(op.Context().Index(), 0))
}

// foldTiling folds the packing or unpacking of a splat.
func foldTiling(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	source, ok := constants[0].(*ir.DenseAttr)
	t := op.Result(0).Type().(ir.ShapedType)
	if !ok || !source.IsSplat() || !ir.HasStaticShape(t) || t.Elem() != elemOf(op.Operand(0)) ||
		tilingOf(op).padding != nil && constants[2] != rewrite.Splat(source) {
		return rewrite.Folded{}
	}
	return rewrite.ToAttr(ir.NewDense(t, source.Data()))
}

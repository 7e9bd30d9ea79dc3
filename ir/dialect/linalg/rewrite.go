package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize, h.Inliner = arith.MaterializeConstant, ods.InlineAnywhere()
	for i := range len(loopNests) {
		hooks := h.Op(i)
		switch Kind(i) {
		case KindYield, KindWinogradFilterTransform, KindWinogradInputTransform, KindWinogradOutputTransform:
		case KindIndex:
			hooks.Fold = foldIndex
		case KindPack, KindUnPack:
			hooks.Fold, hooks.Speculatable = foldTiling, isTilingSpeculatable
		case KindSoftmax:
			hooks.FoldAll, hooks.Effects = foldMemRefCasts, softmaxEffects
		default:
			hooks.FoldAll, hooks.Effects = foldStructured, structuredEffects
			hooks.Speculatable = func(op *ir.Operation) bool { return Structured{op}.OnTensors() }
		}
	}
}

func structuredEffects(op *ir.Operation, dst []rewrite.Effect) []rewrite.Effect {
	s := Structured{op}
	for i, v := range op.Operands().All() {
		if !ir.Is[*ir.MemRefType](v.Type()) {
			continue
		}
		if s.Reads(i) {
			dst = append(dst, rewrite.Effect{Kind: ir.ReadEffect, Value: v})
		}
		if i >= len(s.Inputs()) {
			dst = append(dst, rewrite.Effect{Kind: ir.WriteEffect, Value: v})
		}
	}
	return dst
}

func softmaxEffects(op *ir.Operation, dst []rewrite.Effect) []rewrite.Effect {
	for _, v := range op.Operands().All() {
		if ir.Is[*ir.MemRefType](v.Type()) {
			dst = append(dst, rewrite.Effect{Kind: ir.ReadEffect, Value: v})
		}
	}
	if output := op.Operand(1); ir.Is[*ir.MemRefType](output.Type()) {
		dst = append(dst, rewrite.Effect{Kind: ir.WriteEffect, Value: output})
	}
	return dst
}

// isTilingSpeculatable reports whether op cannot meet a partial tile for which it has no padding.
func isTilingSpeculatable(op *ir.Operation) bool {
	t := tilingOf(op)
	return t.padding != nil || !slices.Contains(t.static, ir.Dynamic) &&
		!slices.Contains(permute(shapeOf(t.plain), t.tiled), ir.Dynamic)
}

func foldMemRefCasts(op *ir.Operation, _ []ir.Attribute, _ []rewrite.Folded) bool {
	return strided.FoldCasts(op, nil)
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
	return strided.FoldCasts(op, nil)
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

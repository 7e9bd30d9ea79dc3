package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/rewrite"
)

// attachRewrites tells transformations what the operations mean.
func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize, h.Inliner = arith.MaterializeConstant, ods.InlineAnywhere()
	second := func(op *ir.Operation) ir.Operands { return op.Operands()[1:2] }
	absorb := []rewrite.Func{tensorcast.Absorb}
	for i := range len(loopNests) {
		hooks := h.Op(i)
		switch k := Kind(i); k {
		case KindYield:
		case KindIndex:
			hooks.Fold = foldIndex
		case KindWinogradFilterTransform, KindWinogradInputTransform, KindWinogradOutputTransform:
			hooks.Destinations, hooks.Canonicalize = second, absorb
		case KindSoftmax:
			*hooks = rewrite.OpHooks{FoldAll: foldMemRefCasts, Effects: softmaxEffects, Destinations: second, Canonicalize: absorb}
		case KindPack, KindUnPack:
			*hooks = rewrite.OpHooks{
				Fold: foldTiling, Speculatable: isTilingSpeculatable, Destinations: second, Canonicalize: tilingPatterns(k),
			}
		default:
			*hooks = rewrite.OpHooks{
				FoldAll: foldStructured, Effects: structuredEffects, Canonicalize: structuredPatterns(k),
				Speculatable: func(op *ir.Operation) bool { return Structured{op}.OnTensors() },
				Destinations: func(op *ir.Operation) ir.Operands { return Structured{op}.Inits() },
			}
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

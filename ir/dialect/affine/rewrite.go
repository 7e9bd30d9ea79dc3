package affine

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/rewrite"
)

// attachRewrites tells transformations what the operations mean.
func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize = arith.MaterializeConstant
	h.Inliner = &rewrite.Inliner{CanInlineRegion: canInlineRegion, CanInlineOp: canInlineOp}
	simplify := []rewrite.Func{simplifyMap}
	minMax := rewrite.OpHooks{
		Fold: foldMinMax, Canonicalize: []rewrite.Func{minMaxOfOne, dropRepeatedResults, mergeMinMax, simplifyMap, sortResults},
	}
	dma := rewrite.OpHooks{FoldAll: foldCasts, Effects: dmaEffects}
	for kind, hooks := range [...]rewrite.OpHooks{
		KindApply:       {Fold: foldApply, Canonicalize: simplify},
		KindMin:         minMax,
		KindMax:         minMax,
		KindLoad:        {Fold: foldLoad, Canonicalize: simplify},
		KindStore:       {FoldAll: foldCasts, Canonicalize: simplify},
		KindPrefetch:    {FoldAll: foldCasts, Canonicalize: simplify},
		KindVectorLoad:  {Canonicalize: simplify},
		KindVectorStore: {Canonicalize: simplify},
		KindDmaStart:    dma,
		KindDmaWait:     {FoldAll: foldCasts},
		KindFor: {
			FoldAll: foldFor, LoopRegions: (*ir.Operation).Regions,
			// With a greater step the index might overflow, and the loop not end.
			Speculatable: func(op *ir.Operation) bool { return ForOp{op}.Step() == 1 },
		},
		KindParallel: {FoldAll: foldParallel, LoopRegions: (*ir.Operation).Regions},
		KindIf:       {FoldAll: foldIf, Canonicalize: []rewrite.Func{dropEmptyElse, takeKnownBranch}},
		KindDelinearizeIndex: {
			FoldAll: foldDelinearize, Canonicalize: []rewrite.Func{cancelCommonTail, dropUnitResults, splitLastIndex},
		},
		KindLinearizeIndex: {
			Fold: foldLinearize, Canonicalize: []rewrite.Func{cancelSplitRuns, dropLeadingZero, dropUnitIndices},
		},
	} {
		*h.Op(kind) = hooks
	}
}

func isControlFlow(op *ir.Operation) bool {
	kind := KindOf(op)
	return kind == KindFor || kind == KindParallel || kind == KindIf
}

// subscriptsOf returns the subscripts of a load or a store and their inputs, or nil.
func subscriptsOf(op *ir.Operation) (*ir.AffineMap, ir.Operands) {
	switch KindOf(op) {
	case KindLoad, KindVectorLoad:
		return LoadOp{op}.Map(), LoadOp{op}.Indices()
	case KindStore, KindVectorStore:
		return StoreOp{op}.Map(), StoreOp{op}.Indices()
	}
	return nil, nil
}

// canInlineRegion admits into a loop or a branch one block that touches memory only by affine loads and stores.
func canInlineRegion(dest, src *ir.Region) bool {
	if !isControlFlow(dest.Parent()) || src.NumBlocks() != 1 {
		return false
	}
	for op := range src.Ops() {
		if m, _ := subscriptsOf(op); m == nil && (len(op.Regions()) > 0 || !rewrite.IsEffectFree(op)) {
			return false
		}
	}
	return true
}

// canInlineOp sees to it that dimensions and symbols remain such. In a loop, the callee's values are no longer at the top
// of a scope.
func canInlineOp(op *ir.Operation, dest *ir.Region, mapping *ir.Mapping) bool {
	if !isControlFlow(dest.Parent()) {
		return dest.Parent().Has(ir.AffineScope)
	}
	m, inputs := subscriptsOf(op)
	scope := scopeOf(dest.Parent())
	for i, v := range inputs.All() {
		switch source := v.DefiningOp(); {
		case regionOf(v) != op.ParentRegion():
		case source != nil:
			if !source.Has(ir.ConstantLike) && !isShapeQuery(source) {
				return false
			}
		case i < m.NumDims() && !isDimIn(mapping.Value(v), scope), i >= m.NumDims() && !isSymbolIn(mapping.Value(v), scope):
			return false
		}
	}
	return true
}

package memref

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/shapequery"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize = arith.MaterializeConstant
	h.Inliner = &rewrite.Inliner{
		CanInlineRegion: func(_, _ *ir.Region) bool { return true },
		CanInlineOp:     func(*ir.Operation, *ir.Region, *ir.Mapping) bool { return true },
	}
	set := func(kind Kind, fold rewrite.FoldFunc, patterns ...rewrite.Func) {
		h.Op(int(kind)).Fold, h.Op(int(kind)).Canonicalize = fold, patterns
	}
	set(KindAlloc, nil, allocOfConstants, eraseUnreadAlloc)
	set(KindAlloca, nil, allocOfConstants, eraseUnreadAlloc)
	set(KindAllocaScope, nil, inlineScope, hoistAllocas)
	set(KindAssumeAlignment, foldAssumeAlignment)
	set(KindAtomicRMW, foldAtomicRMW)
	set(KindCast, foldCast)
	set(KindCollapseShape, reshapes.Fold, reshapes.CollapseOfCollapse, reshapes.CollapseOfExpand, collapseOfCast)
	set(KindCopy, nil, eraseIdleCopy)
	set(KindDim, foldDim, dimOfReshape)
	set(KindExpandShape, reshapes.Fold, reshapes.ExpandOfExpand, reshapes.ExpandOfCollapse, expandOfCast)
	set(KindExtractStridedMetadata, nil, metadataOfKnownLayout)
	set(KindLoad, foldLoad)
	set(KindMemorySpaceCast, foldMemorySpaceCast)
	set(KindRank, shapequery.FoldRank)
	set(KindRealloc, nil, eraseUnreadAlloc)
	set(KindReinterpretCast, foldReinterpretCast, reinterpretOfMetadata, reinterpretOfConstants)
	set(KindSubView, foldSubView, subViewOfConstants, subViewOfCast, subViewOfWhole)
	set(KindTranspose, foldTranspose)
	set(KindView, foldView, viewOfConstants, viewOfCast)
	for _, kind := range []Kind{KindDealloc, KindDmaStart, KindDmaWait, KindPrefetch} {
		h.Op(int(kind)).FoldAll = foldAccess
	}
	h.Op(int(KindStore)).FoldAll = foldStore
	h.Op(int(KindCopy)).FoldAll = foldCopy
	h.Op(int(KindDim)).Speculatable = func(op *ir.Operation) bool {
		_, ok := shapequery.KnownDim(op)
		return ok
	}
}

// definedBy returns the operation that defines v if it is of a kind, and nil otherwise.
func definedBy(v *ir.Value, kind Kind) *ir.Operation {
	if op := v.DefiningOp(); KindOf(op) == kind {
		return op
	}
	return nil
}

// beforeWeakening returns the source of v if v is a cast between strided types that only forgets what is known, and nil
// otherwise.
func beforeWeakening(v *ir.Value) *ir.Value {
	cast := definedBy(v, KindCast)
	if cast == nil {
		return nil
	}
	source, result := viewTypes(cast)
	from, fromOK := strided.Of(source)
	to, toOK := strided.Of(result)
	weakens := func(from, to int64) bool { return from != ir.Dynamic || to == ir.Dynamic }
	if fromOK && toOK && weakens(from.Offset, to.Offset) && slices.EqualFunc(from.Strides, to.Strides, weakens) &&
		slices.EqualFunc(source.Shape(), result.Shape(), weakens) {
		return cast.Operand(0)
	}
	return nil
}

// inPlaceIf says that op has changed in place if changed is set, and otherwise that it does not fold.
func inPlaceIf(changed bool, op *ir.Operation) rewrite.Folded {
	if changed {
		return rewrite.InPlace(op)
	}
	return rewrite.Folded{}
}

// skip makes op take the source of the operation that defines its own source.
func skip(op *ir.Operation) rewrite.Folded {
	op.SetOperand(0, op.Operand(0).DefiningOp().Operand(0))
	return rewrite.InPlace(op)
}

func foldAccess(op *ir.Operation, _ []ir.Attribute, _ []rewrite.Folded) bool {
	return strided.FoldCasts(op, nil)
}

func foldStore(op *ir.Operation, _ []ir.Attribute, _ []rewrite.Folded) bool {
	return strided.FoldCasts(op, op.Operand(0))
}

func foldLoad(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	return inPlaceIf(strided.FoldCasts(op, nil), op)
}

func foldAtomicRMW(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	return inPlaceIf(strided.FoldCasts(op, op.Operand(0)), op)
}

func foldCopy(op *ir.Operation, _ []ir.Attribute, _ []rewrite.Folded) (changed bool) {
	for i, v := range op.Operands().All() {
		// Shapes that differ at run time must not come to differ in the types, which would be invalid.
		other := typeOf(op.Operand(1 - i))
		source := beforeWeakening(v)
		if source != nil && (!other.Ranked() || slices.EqualFunc(typeOf(source).Shape(), other.Shape(), strided.Compatible)) {
			op.SetOperand(i, source)
			changed = true
		}
	}
	return changed
}

func foldCast(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	inner := definedBy(op.Operand(0), KindCast)
	return inPlaceIf(inner != nil && inner != op && strided.CanCast(typeOf(inner.Operand(0)), typeOf(op.Result(0))) &&
		strided.FoldCasts(op, nil), op)
}

func foldMemorySpaceCast(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	if inner := definedBy(op.Operand(0), KindMemorySpaceCast); inner != nil && inner != op {
		return skip(op)
	}
	return rewrite.Folded{}
}

func foldAssumeAlignment(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	inner := definedBy(op.Operand(0), KindAssumeAlignment)
	if inner != nil && inner != op && (AssumeAlignmentOp{inner}).Alignment() == (AssumeAlignmentOp{op}).Alignment() {
		return rewrite.ToValue(op.Operand(0))
	}
	return rewrite.Folded{}
}

func foldDim(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	return shapequery.FoldDim(op, foldDynamicDim)
}

func foldDynamicDim(op *ir.Operation, shape []int64, dim int) rewrite.Folded {
	// Each of these has an operand for each dynamic size of its result.
	var sizes ir.Operands
	switch source := op.Operand(0).DefiningOp(); KindOf(source) {
	case KindAlloc, KindAlloca:
		sizes = AllocOp{source}.DynamicSizes()
	case KindView:
		sizes = ViewOp{source}.Sizes()
	case KindSubView:
		sizes = SubViewOp{source}.Sizes()
	default:
		return inPlaceIf(strided.FoldCasts(op, nil), op)
	}
	return rewrite.ToValue(sizes.At(mixed.CountDynamic(shape[:dim])))
}

func foldReinterpretCast(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	switch inner := op.Operand(0).DefiningOp(); KindOf(inner) {
	case KindReinterpretCast, KindCast:
		if inner != op {
			return skip(op)
		}
	case KindSubView:
		if mixed.SliceOf(SubViewOp{inner}).Offsets.AllAre(0) {
			return skip(op)
		}
	}
	source, result := viewTypes(op)
	if source == result && isFullyStatic(result) && (ReinterpretCastOp{op}).StaticOffsets().Int64(0) == 0 {
		return rewrite.ToValue(op.Operand(0))
	}
	return rewrite.Folded{}
}

// isFullyStatic reports whether a strided type leaves no size, stride or offset open.
func isFullyStatic(t *ir.MemRefType) bool {
	layout, _ := strided.Of(t)
	return ir.HasStaticShape(t) &&
		(t.Layout() == nil || layout.Offset != ir.Dynamic && !slices.Contains(layout.Strides, ir.Dynamic))
}

func foldSubView(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	source, result := viewTypes(op)
	if source != result {
		return rewrite.Folded{}
	}
	if isFullyStatic(result) {
		return rewrite.ToValue(op.Operand(0))
	}
	if inner := definedBy(op.Operand(0), KindSubView); inner != nil && inner != op {
		s := mixed.SliceOf(SubViewOp{op})
		if s.Offsets.AllAre(0) && s.Strides.AllAre(1) && slices.Equal(s.Sizes, mixed.SliceOf(SubViewOp{inner}).Sizes) {
			return rewrite.ToValue(op.Operand(0))
		}
	}
	return rewrite.Folded{}
}

func foldTranspose(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	m := permutationOf(op)
	if source, result := viewTypes(op); source == result && m.IsIdentity() {
		return rewrite.ToValue(op.Operand(0))
	}
	inner := definedBy(op.Operand(0), KindTranspose)
	if inner == nil || inner == op {
		return rewrite.Folded{}
	}
	dims := make([]*ir.AffineExpr, m.NumDims())
	for i, e := range m.Results() {
		dims[i] = permutationOf(inner).Results()[e.Position()]
	}
	op.SetSlot(SlotTransposePermutation, op.Context().AffineMap(len(dims), 0, dims...))
	return skip(op)
}

func foldView(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	source, result := viewTypes(op)
	if shift, ok := rewrite.Int64Of(constants[1]); ok && shift == 0 && source == result && ir.HasStaticShape(result) {
		return rewrite.ToValue(op.Operand(0))
	}
	return rewrite.Folded{}
}

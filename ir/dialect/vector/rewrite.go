package vector

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize = arith.MaterializeConstant
	h.Inliner = ods.InlineAnywhere()
	set := func(kind Kind, fold rewrite.FoldFunc, patterns ...rewrite.Func) *rewrite.OpHooks {
		op := h.Op(int(kind))
		op.Fold, op.Canonicalize = fold, patterns
		return op
	}
	set(KindBitCast, foldBitCast)
	set(KindBroadcast, foldBroadcast, broadcastOfBroadcast)
	set(KindCompressStore, nil, storeOfUniformMask)
	set(KindConstantMask, foldConstantMask)
	set(KindContraction, nil, contractionIntoSum)
	set(KindCreateMask, nil, maskOfConstants)
	set(KindExpandLoad, nil, loadOfUniformMask)
	set(KindExtract, foldExtract, extractOfBroadcast, extractOfCreateMask, extractOfShapeCast, extractOfElements)
	set(KindExtractStridedSlice, foldExtractSlice, sliceOfCreateMask, sliceOfConstantMask, sliceOfBroadcast, sliceOfWholeRows)
	set(KindFromElements, foldFromElements, elementsAllEqual, elementsInOrder)
	set(KindGather, nil, loadOfUniformMask, gatherOfSequence)
	set(KindInsert, foldInsert, insertOfEverything, insertIntoSameSplat, insertsOfEveryElement)
	set(KindInsertStridedSlice, foldInsertSlice, insertIntoSameSplat, insertOfOwnSlice, insertSliceOfConstants)
	set(KindLoad, foldLoad)
	set(KindMask, nil, maskOfAll, maskOfNoOperation).FoldAll = foldMask
	set(KindMaskedLoad, foldLoad, loadOfUniformMask)
	set(KindMaskedStore, nil, storeOfUniformMask).FoldAll = foldStore
	set(KindMultiDimReduction, foldMultiReduction, reductionOfUnitDims)
	set(KindReduction, nil, reductionOfOneElement)
	set(KindScatter, nil, storeOfUniformMask, scatterOfSequence)
	set(KindShapeCast, foldShapeCast, shapeCastOfMask, shapeCastOfBroadcast)
	set(KindShuffle, foldShuffle, shuffleOfSplats, shuffleToInterleave, shuffleOfScalars)
	set(KindStep, nil, stepAgainstConstant)
	set(KindStore, nil).FoldAll = foldStore
	set(KindToElements, nil, elementsOfBroadcast).FoldAll = foldToElements
	set(KindTranspose, foldTranspose,
		transposeOfMask, transposeOfShapeCast, transposeOfTranspose, transposeOfElements, transposeOfBroadcast)

	h.Op(int(KindMask)).MasksRegions = true

	read := set(KindTransferRead, foldTransferRead, readOfWrite)
	write := set(KindTransferWrite, nil, writeOverWrite, writeIntoSlice, writeIntoCast)
	write.FoldAll = foldTransferWrite
	write.Destinations = func(op *ir.Operation) ir.Operands { return op.Operands()[1 : 1+op.NumResults()] }
	for _, op := range []*rewrite.OpHooks{read, write} {
		op.Effects = transferEffects
		op.Speculatable = func(op *ir.Operation) bool { return asTransfer(op).onTensor() }
	}
}

// producer returns the operation that defines operand i of op if that is of a kind and is not op itself, and nil otherwise.
func producer(op *ir.Operation, i int, kind Kind) *ir.Operation {
	if inner := op.Operand(i).DefiningOp(); inner != op && KindOf(inner) == kind {
		return inner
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

// takeFrom makes v the first operand of op, which is being folded.
func takeFrom(op *ir.Operation, v *ir.Value) rewrite.Folded {
	changed := v != op.Operand(0)
	op.SetOperand(0, v)
	return inPlaceIf(changed, op)
}

// replace ends a pattern that has built another operation for op.
func replace(r *rewrite.Rewriter, op, with *ir.Operation) bool {
	r.ReplaceOpWith(op, with)
	return true
}

// forward ends a pattern that has found the values of op.
func forward(r *rewrite.Rewriter, op *ir.Operation, values ...*ir.Value) bool {
	r.ReplaceOp(op, values...)
	return true
}

func replaceByBroadcast(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value) bool {
	return replace(r, op, BuildBroadcast(r.Builder, op.Loc(), op.Result(0).Type(), source).Operation)
}

func replaceByShapeCast(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value) bool {
	return replace(r, op, BuildShapeCast(r.Builder, op.Loc(), op.Result(0).Type(), source).Operation)
}

func replaceByElements(r *rewrite.Rewriter, op *ir.Operation, elems []*ir.Value) bool {
	return replace(r, op, BuildFromElements(r.Builder, op.Loc(), op.Result(0).Type(), elems).Operation)
}

func replaceByConstant(r *rewrite.Rewriter, op *ir.Operation, value *ir.DenseAttr) bool {
	return replace(r, op, arith.BuildConstant(r.Builder, op.Loc(), value).Operation)
}

func buildExtract(r *rewrite.Rewriter, loc ir.Location, source *ir.Value, position []int64) *ir.Value {
	return BuildExtract(r.Builder, loc, source, nil, r.Context().I64Array(position...)).Result()
}

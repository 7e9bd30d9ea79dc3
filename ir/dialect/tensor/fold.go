package tensor

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/complexes"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/internal/shapequery"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize = materialize
	h.Inliner = ods.InlineAnywhere()
	h.Inliner.CanInlineRegion = func(_, _ *ir.Region) bool { return true }
	set := func(kind Kind, fold rewrite.FoldFunc, patterns ...rewrite.Func) {
		h.Op(int(kind)).Fold, h.Op(int(kind)).Canonicalize = fold, patterns
	}
	set(KindBitcast, nil, bitcastOfBitcast)
	set(KindCast, nil, castOfCast, castOfSlice, castOfEmpty)
	set(KindCollapseShape, foldRegroup, reshapes.CollapseOfCollapse, reshapes.CollapseOfExpand, regroupOfElements, collapseOfCast)
	set(KindConcat, foldConcat, concatOfOne, refineConcatInputs, refineConcatResult)
	set(KindDim, foldDim, dimOfProducer)
	set(KindEmpty, nil, sizesOfConstants)
	set(KindExpandShape, foldRegroup, reshapes.ExpandOfExpand, reshapes.ExpandOfCollapse, expandOfCast, regroupOfElements)
	set(KindExtract, foldExtract, extractOfProducer)
	set(KindExtractSlice, foldExtractSlice, extractSliceOfConstants, extractSliceOfCast)
	set(KindFromElements, foldFromElements)
	set(KindGather, foldSplatSource)
	set(KindGenerate, nil, sizesOfConstants)
	set(KindInsert, foldInsert, tensorcast.Absorb)
	set(KindInsertSlice, foldInsertSlice, insertSliceOfConstants, insertSliceOfCasts)
	set(KindPad, foldPad, padOfNothing, padOfCast, padBeforeCast, mergeOrthogonalPads, padOfConstants, padOfPad)
	set(KindParallelInsertSlice, nil, insertSliceOfConstants, insertSliceOfCasts)
	set(KindRank, shapequery.FoldRank)
	set(KindReshape, foldReshape)
	set(KindSplat, foldSplat)
	for _, kind := range []Kind{KindInsert, KindInsertSlice} {
		h.Op(int(kind)).Destinations = func(op *ir.Operation) ir.Operands { return op.Operands()[1:2] }
	}
	h.Op(int(KindDim)).Speculatable = func(op *ir.Operation) bool {
		_, ok := shapequery.KnownDim(op)
		return ok
	}
}

func materialize(b *ir.Builder, value ir.Attribute, t ir.Type, loc ir.Location) *ir.Operation {
	if parts, ok := value.(*ir.ArrayAttr); ok && ir.Is[*ir.ComplexType](t) {
		return complexes.BuildConstant(b, loc, t, parts.Elems()).Operation
	}
	return arith.MaterializeConstant(b, value, t, loc)
}

// producer returns the operation that defines operand i of op if it is of a kind, and nil otherwise. In a graph region an
// operation may take its own result, which does not count.
func producer(op *ir.Operation, i int, kind Kind) *ir.Operation {
	if inner := op.Operand(i).DefiningOp(); KindOf(inner) == kind && inner != op {
		return inner
	}
	return nil
}

// toSourceIf folds op to its first operand if a condition holds and the types agree.
func toSourceIf(holds bool, op *ir.Operation) rewrite.Folded {
	if holds && op.Operand(0).Type() == op.Result(0).Type() {
		return rewrite.ToValue(op.Operand(0))
	}
	return rewrite.Folded{}
}

func foldConcat(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	return toSourceIf(op.NumOperands() == 1, op)
}

func foldPad(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	// Amounts that cancel out shift the elements.
	low := paddingOf(op).low
	shifts := slices.ContainsFunc(low.Folded(), func(x mixed.Index) bool { return x.Const != 0 })
	return toSourceIf(isStatic(op.Result(0).Type()) && !PadOp{op}.Nofold() && !shifts, op)
}

func foldDim(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	return shapequery.FoldDim(op, foldDynamicDim)
}

func foldDynamicDim(op *ir.Operation, shape []int64, dim int) rewrite.Folded {
	switch source := op.Operand(0).DefiningOp(); {
	case KindOf(source) == KindGenerate:
		return rewrite.ToValue(source.Operand(mixed.CountDynamic(shape[:dim])))
	case KindOf(source) == KindExtractSlice && typeOf(source.Operand(0)).Rank() == len(shape):
		return rewrite.ToValue(sliceOf(source).Sizes[dim].Value)
	case tensorcast.FoldOperands(op):
		return rewrite.InPlace(op)
	}
	return rewrite.Folded{}
}

func foldExtract(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if dense, ok := constants[0].(*ir.DenseAttr); ok && dense.IsSplat() {
		return rewrite.ToAttr(elementAt(dense, 0))
	}
	if insert := producer(op, 0, KindInsert); insert != nil && areConstants(InsertOp{insert}.Indices(), constants[1:]) {
		return rewrite.ToValue(insert.Operand(0))
	}
	at, ok := position(typeOf(op.Operand(0)), constants[1:])
	if !ok {
		return rewrite.Folded{}
	}
	if list := producer(op, 0, KindFromElements); list != nil {
		return rewrite.ToValue(list.Operand(at))
	}
	return rewrite.ToAttr(elementAt(constants[0], at))
}

func areConstants(values ir.Operands, constants []ir.Attribute) bool {
	for i, v := range values.All() {
		if constants[i] == nil || constants[i] != rewrite.Constant(v) {
			return false
		}
	}
	return true
}

func foldInsert(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if dest, ok := constants[1].(*ir.DenseAttr); ok && dest.IsSplat() && elementAt(dest, 0) == constants[0] {
		return rewrite.ToAttr(dest)
	}
	return rewrite.Folded{}
}

func foldFromElements(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	return rewrite.ToAttr(denseOf(typeOf(op.Result(0)), constants))
}

func foldSplat(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if t := typeOf(op.Result(0)); isStatic(t) && !ir.Is[*ir.ComplexType](t.Elem()) {
		return rewrite.ToAttr(denseOf(t, constants))
	}
	return rewrite.Folded{}
}

// foldSplatSource folds an operation that only picks elements of its first operand, if these are all the same.
func foldSplatSource(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if dense, ok := constants[0].(*ir.DenseAttr); ok && dense.IsSplat() && isStatic(op.Result(0).Type()) {
		return rewrite.ToAttr(ir.NewDense(typeOf(op.Result(0)), dense.Data()))
	}
	return rewrite.Folded{}
}

func foldRegroup(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if dense, ok := constants[0].(*ir.DenseAttr); ok && isStatic(op.Result(0).Type()) {
		return rewrite.ToAttr(ir.NewDense(typeOf(op.Result(0)), dense.Data()))
	}
	return reshapes.Fold(op, constants)
}

func foldReshape(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if folded := foldSplatSource(op, constants); folded.OK() {
		return folded
	}
	source, result := endTypes(op)
	if inner := producer(op, 0, KindReshape); inner != nil {
		if first := typeOf(inner.Operand(0)); isStatic(first) && isStatic(result) && ir.NumElements(first) != ir.NumElements(result) {
			return rewrite.Folded{}
		}
		op.SetOperand(0, inner.Operand(0))
		return rewrite.InPlace(op)
	}
	return toSourceIf(source == result && source.Ranked() && (source.Rank() <= 1 || listsOwnShape(op)), op)
}

// listsOwnShape reports whether the shape operand of a reshape is made of the sizes of the source, which has that rank.
func listsOwnShape(op *ir.Operation) bool {
	list := producer(op, 1, KindFromElements)
	if list == nil {
		return false
	}
	for i, size := range list.Operands().All() {
		if n, ok := rewrite.ConstantInt64(size); ok && n == typeOf(op.Operand(0)).Shape()[i] {
			continue
		}
		query := producer(list, i, KindDim)
		if query == nil || query.Operand(0) != op.Operand(0) {
			return false
		}
		if dim, ok := shapequery.KnownDim(query); !ok || dim != i {
			return false
		}
	}
	return true
}

// sameSlice reports whether two operations are known to pick the same elements.
func sameSlice(a, b *ir.Operation) bool { return sliceOf(a).Equal(sliceOf(b)) }

// coversAll reports whether op's slice is known to be all of a tensor of a type.
func coversAll(op *ir.Operation, t *ir.TensorType) bool {
	s := sliceOf(op)
	return isStatic(t) && s.Offsets.AllAre(0) && s.Strides.AllAre(1) && slices.Equal(s.Sizes.Folded().Static(), t.Shape())
}

func foldExtractSlice(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if folded := foldSplatSource(op, constants); folded.OK() {
		return folded
	}
	insert := producer(op, 0, KindInsertSlice)
	if folded := toSourceIf(coversAll(op, typeOf(op.Operand(0))), op); folded.OK() || insert == nil {
		return folded
	}
	if insert.Operand(0).Type() == op.Result(0).Type() && sameSlice(insert, op) {
		return rewrite.ToValue(insert.Operand(0))
	}
	return rewrite.Folded{}
}

func foldInsertSlice(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	if folded := toSourceIf(coversAll(op, typeOf(op.Result(0))), op); folded.OK() {
		return folded
	}
	if earlier := producer(op, 1, KindInsertSlice); earlier != nil && earlier.Operand(0).Type() == op.Operand(0).Type() &&
		sameSlice(earlier, op) {
		op.SetOperand(1, earlier.Operand(1))
		return rewrite.InPlace(op)
	}
	extract := producer(op, 0, KindExtractSlice)
	if extract != nil && extract.Operand(0) == op.Operand(1) && sameSlice(extract, op) ||
		slices.Contains(sliceOf(op).Sizes.Folded(), mixed.Index{Const: 0}) {
		return rewrite.ToValue(op.Operand(1))
	}
	return rewrite.Folded{}
}

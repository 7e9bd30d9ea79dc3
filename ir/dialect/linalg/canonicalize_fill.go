package linalg

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/indexsum"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// replaceWithFill replaces op, which has one result, with a tensor that is filled with a value of its element type.
func replaceWithFill(r *rewrite.Rewriter, op *ir.Operation, value, init *ir.Value) bool {
	fill := BuildFill(r.Builder, op.Loc(), []ir.Type{init.Type()}, []*ir.Value{value}, []*ir.Value{init})
	r.ReplaceOp(op, tensorcast.To(r.Builder, op.Loc(), op.Result(0).Type(), withBody(r, fill.Operation)))
	return true
}

// copyOfFill is for an operation that moves the elements of its first operand to its second.
func copyOfFill(r *rewrite.Rewriter, op *ir.Operation) bool {
	fill := producer(op, 0, KindFill)
	return fill != nil && fill.Operand(0).Type() == elemOf(op.Operand(1)) && replaceWithFill(r, op, fill.Operand(0), op.Operand(1))
}

func copyIntoFill(r *rewrite.Rewriter, op *ir.Operation) bool {
	fill := producer(op, 1, KindFill)
	if fill != nil {
		r.SetOperand(op, 1, fill.Operand(1))
	}
	return fill != nil
}

func packOfFill(r *rewrite.Rewriter, op *ir.Operation) bool {
	fill, padding := producer(op, 0, KindFill), PackOp{op}.PaddingValue()
	return fill != nil && op.Operand(1).HasOneUse() && (padding == nil || sameScalar(padding, fill.Operand(0))) && copyOfFill(r, op)
}

func sameScalar(a, b *ir.Value) bool {
	return a == b || rewrite.Constant(a) != nil && rewrite.Constant(a) == rewrite.Constant(b)
}

// useOfFill simplifies an operation of the tensor dialect that reads a filled tensor.
func useOfFill(r *rewrite.Rewriter, fill, user *ir.Operation) bool {
	value := fill.Operand(0)
	if user.Operand(0).DefiningOp() != fill {
		return false
	}
	switch tensor.KindOf(user) {
	case tensor.KindExtract:
		r.ReplaceOp(user, value)
		return true
	case tensor.KindCollapseShape, tensor.KindExpandShape, tensor.KindConcat:
		return rearrangeInits(r, user, value)
	case tensor.KindPad:
		pad := tensor.PadOp{Operation: user}
		if pad.PaddingValue() != value {
			return false
		}
		low, high := mixed.Join(pad.StaticLow(), pad.Low()), mixed.Join(pad.StaticHigh(), pad.High())
		sizes := make(mixed.List, len(low))
		for dim, size := range shapeOf(pad.Result()) {
			if sizes[dim].Const = size; size == ir.Dynamic {
				sizes[dim] = indexsum.Build(r, user.Loc(), sizeOf(r, user.Loc(), pad.Source(), dim), low[dim], high[dim])
			}
		}
		return replaceWithFill(r, user, value, emptyLike(r, user.Loc(), pad.Result(), sizes))
	}
	return false
}

// rearrangeInits has op work on the inits of its tensors, if all are filled with one value, and fills the outcome.
func rearrangeInits(r *rewrite.Rewriter, op *ir.Operation, value *ir.Value) bool {
	var inits ir.Mapping
	for i, v := range op.Operands().All() {
		if fill := producer(op, i, KindFill); fill != nil && sameScalar(fill.Operand(0), value) {
			inits.MapValue(v, fill.Operand(1))
		} else if isArray(v.Type()) {
			return false
		}
	}
	return replaceWithFill(r, op, value, r.Clone(op, &inits).Result(0))
}

// insertPadsIntoFill leaves out the padding of what is inserted where the tensor still holds the same filler.
func insertPadsIntoFill(r *rewrite.Rewriter, fill *ir.Operation) (changed bool) {
	for pending := fill.Results().Values(); len(pending) > 0; pending = pending[1:] {
		var inserts []tensor.InsertSliceOp
		for use := range pending[0].Uses() {
			op := use.Owner()
			if tensor.KindOf(op) == tensor.KindInsertSlice && use.Index() == 1 && len(shapeOf(op.Operand(0))) == len(shapeOf(op.Operand(1))) {
				inserts = append(inserts, tensor.InsertSliceOp{Operation: op})
			}
		}
		for _, insert := range inserts {
			insert, dropped := dropPadding(r, insert, fill)
			pending, changed = append(pending, insert.Result()), changed || dropped
		}
	}
	r.Before(fill)
	return changed
}

// dropPadding returns the operation that now stands for insert, whose destination is fill after other insertions.
func dropPadding(r *rewrite.Rewriter, insert tensor.InsertSliceOp, fill *ir.Operation) (_ tensor.InsertSliceOp, dropped bool) {
	op, pad, slice := insert.Operation, tensor.PadOp{Operation: insert.Source().DefiningOp()}, mixed.SliceOf(insert)
	if tensor.KindOf(pad.Operation) != tensor.KindPad || pad.PaddingValue() != fill.Operand(0) || !slice.Strides.AllAre(1) {
		return insert, false
	}
	for earlier := insert.Dest().DefiningOp(); earlier != fill; earlier = earlier.Operand(1).DefiningOp() {
		if !areApart(slice, mixed.SliceOf(tensor.InsertSliceOp{Operation: earlier})) {
			return insert, false
		}
	}
	r.Before(op)
	for dim, low := range mixed.Join(pad.StaticLow(), pad.Low()) {
		slice.Offsets[dim] = indexsum.Build(r, op.Loc(), low, slice.Offsets[dim])
	}
	staticOffsets, offsets := slice.Offsets.Split(r.Context())
	staticSizes, sizes := sizesOf(r, op.Loc(), pad.Source()).Split(r.Context())
	bare := tensor.BuildInsertSlice(r.Builder, op.Loc(), pad.Source(), insert.Dest(),
		offsets, sizes, insert.Strides().Values(), staticOffsets, staticSizes, insert.StaticStrides())
	r.ReplaceOpWith(op, bare.Operation)
	return bare, true
}

// areApart reports whether the constants of two slices show that they have no element in common.
func areApart(a, b mixed.Slice) bool {
	span := func(s mixed.Slice, dim int) (first, last int64, known bool) {
		first, size, stride := s.Offsets[dim].Static(), s.Sizes[dim].Static(), s.Strides[dim].Static()
		return first, first + (size-1)*stride, first >= 0 && size >= 0 && stride >= 0
	}
	for dim := range a.Offsets {
		firstA, lastA, knownA := span(a, dim)
		firstB, lastB, knownB := span(b, dim)
		if knownA && knownB && (lastA < firstB || lastB < firstA) {
			return true
		}
	}
	return false
}

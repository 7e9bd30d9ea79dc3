package tensor

import (
	"cmp"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

func buildExtractSlice(r *rewrite.Rewriter, op *ir.Operation, t ir.Type, source *ir.Value, s mixed.Slice) *ir.Value {
	c := r.Context()
	return BuildExtractSlice(r.Builder, op.Loc(), t, source, s.Offsets.Values(), s.Sizes.Values(), s.Strides.Values(),
		c.I64Array(s.Offsets.Static()...), c.I64Array(s.Sizes.Static()...), c.I64Array(s.Strides.Static()...)).Result()
}

// setSlice stores the slice of an insert_slice or a parallel_insert_slice.
func setSlice(r *rewrite.Rewriter, op *ir.Operation, s mixed.Slice) {
	for i, list := range [...]mixed.List{s.Offsets, s.Sizes, s.Strides} {
		static, dynamic := list.Split(r.Context())
		op.SetAttr([...]string{"static_offsets", "static_sizes", "static_strides"}[i], static)
		rewrite.SetOperandGroup(op, 2+i, dynamic)
	}
	r.Modified(op)
}

// refineSizes puts into sizes what precise knows of the dimensions that a slice of type part keeps.
func refineSizes(sizes mixed.List, part, precise *ir.TensorType) {
	kept := precise.Shape()
	for i, dropped := range mixed.DroppedDims(sizes.Static(), part.Shape()) {
		if !dropped {
			sizes[i:].Refine(kept[0])
			kept = kept[1:]
		}
	}
}

func castOfSlice(r *rewrite.Rewriter, op *ir.Operation) bool {
	extract := producer(op, 0, KindExtractSlice)
	source, result := endTypes(op)
	if extract == nil || source == result || !tensorcast.Informs(op) {
		return false
	}
	s := sliceOf(extract)
	refineSizes(s.Sizes, source, result)
	if s.CheckBounds(typeOf(extract.Operand(0)).Shape()) != nil {
		return false
	}
	r.ReplaceOp(op, buildExtractSlice(r, op, result, extract.Operand(0), s))
	return true
}

// foldSlice makes the constant operands of op static, a list at a time. It returns the slice and what becomes of its type,
// part, or nil if there is nothing to do or the slice would leave whole.
func foldSlice(op *ir.Operation, whole, part *ir.TensorType) (mixed.Slice, *ir.TensorType) {
	s := sliceOf(op)
	dropped := mixed.DroppedDims(s.Sizes.Static(), part.Shape())
	if !s.Offsets.FoldNonNegative() && !s.Sizes.FoldNonNegative() && !s.Strides.Fold() || s.CheckBounds(whole.Shape()) != nil {
		return s, nil
	}
	return s, withShape(part, strided.Without(s.Sizes.Static(), dropped))
}

func extractSliceOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	s, t := foldSlice(op, typeOf(op.Operand(0)), typeOf(op.Result(0)))
	return t != nil && replaceWithCast(r, op, buildExtractSlice(r, op, t, op.Operand(0), s))
}

// awaitsFolding reports whether an entry of s is a value that a constant defines.
func awaitsFolding(s mixed.Slice) bool { return s.Folded().NumValues() < s.NumValues() }

func extractSliceOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	source := tensorcast.Source(op.Operand(0))
	if source == nil || awaitsFolding(sliceOf(op)) || sliceOf(op).CheckBounds(typeOf(source).Shape()) != nil {
		return false
	}
	r.SetOperand(op, 0, source)
	return true
}

func insertSliceOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	s, t := foldSlice(op, typeOf(op.Operand(1)), typeOf(op.Operand(0)))
	if t == nil {
		return false
	}
	if KindOf(op) == KindParallelInsertSlice {
		r.Before(op.Parent())
	}
	op.SetOperand(0, tensorcast.To(r.Builder, op.Loc(), t, op.Operand(0)))
	setSlice(r, op, s)
	return true
}

func insertSliceOfCasts(r *rewrite.Rewriter, op *ir.Operation) bool {
	source, dest := tensorcast.Source(op.Operand(0)), tensorcast.Source(op.Operand(1))
	if source == nil && dest == nil {
		return false
	}
	source, dest = cmp.Or(source, op.Operand(0)), cmp.Or(dest, op.Operand(1))
	s := sliceOf(op)
	if awaitsFolding(s) {
		return false
	}
	if refineSizes(s.Sizes, typeOf(op.Operand(0)), typeOf(source)); s.CheckBounds(typeOf(dest).Shape()) != nil {
		return false
	}
	op.SetOperand(0, source)
	op.SetOperand(1, dest)
	setSlice(r, op, s)
	if op.NumResults() > 0 {
		tensorcast.Refine(r, op.Result(0), dest.Type())
	}
	return true
}

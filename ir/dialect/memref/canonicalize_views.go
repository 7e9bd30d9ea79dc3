package memref

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

// buildSliced builds an operation like op, a subview or a reinterpret_cast, with another type, source and slice.
func buildSliced(r *rewrite.Rewriter, op *ir.Operation, t ir.Type, source *ir.Value, s mixed.Slice) *ir.Value {
	staticOffsets, offsets := s.Offsets.Split(op.Context())
	staticSizes, sizes := s.Sizes.Split(op.Context())
	staticStrides, strides := s.Strides.Split(op.Context())
	if KindOf(op) == KindSubView {
		return BuildSubView(r.Builder, op.Loc(), t, source, offsets, sizes, strides,
			staticOffsets, staticSizes, staticStrides).Result()
	}
	return BuildReinterpretCast(r.Builder, op.Loc(), t, source, offsets, sizes, strides,
		staticOffsets, staticSizes, staticStrides).Result()
}

// droppedBy says which dimensions a subview leaves out, and whether its type tells.
func droppedBy(op *ir.Operation) (dropped []bool, ok bool) {
	source, result := viewTypes(op)
	o := SubViewOp{op}
	return strided.Dropped(source, result, o.StaticSizes().Int64s(), o.StaticStrides().Int64s())
}

// replaceSubView replaces a subview with a cast of one that has another source or slice, and leaves out the same dimensions.
// It does nothing if that would be invalid.
func replaceSubView(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value, s mixed.Slice) bool {
	oldResult := typeOf(op.Result(0))
	dropped, ok := droppedBy(op)
	if !ok || s.Folded().CheckBounds(typeOf(source).Shape()) != nil {
		return false
	}
	base, _ := strided.Of(typeOf(source))
	view := base.Slice(s.Offsets.Static(), s.Strides.Static())
	view.Strides = strided.Without(view.Strides, dropped)
	t := view.Type(strided.Without(s.Sizes.Static(), dropped), oldResult)
	if !strided.CanCast(t, oldResult) {
		return false
	}
	replaceWithCast(r, op, buildSliced(r, op, t, source, s))
	return true
}

// subViewOfConstants makes constant operands static, a list at a time.
func subViewOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	if !hasConstantOperand(op) {
		return false
	}
	s := mixed.SliceOf(SubViewOp{op})
	return (s.Offsets.FoldNonNegative() || s.Sizes.FoldNonNegative() || s.Strides.Fold()) &&
		replaceSubView(r, op, op.Operand(0), s)
}

func hasConstantOperand(op *ir.Operation) bool {
	for _, v := range op.Operands().All() {
		if _, ok := rewrite.ConstantInt64(v); ok {
			return true
		}
	}
	return false
}

// subViewOfCast moves a cast from before a subview to after it, once the constants are static.
func subViewOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	source := beforeWeakening(op.Operand(0))
	return source != nil && !hasConstantOperand(op) && replaceSubView(r, op, source, mixed.SliceOf(SubViewOp{op}))
}

// subViewOfWhole replaces a subview of every element with its source.
func subViewOfWhole(r *rewrite.Rewriter, op *ir.Operation) bool {
	source, result := viewTypes(op)
	if source.Rank() != result.Rank() || !ir.HasStaticShape(source) {
		return false
	}
	s := mixed.SliceOf(SubViewOp{op})
	return s.Offsets.AllAre(0) && s.Strides.AllAre(1) && slices.Equal(s.Sizes.Folded().Static(), source.Shape()) &&
		replaceWithSame(r, op, op.Operand(0))
}

// replaceWithSame replaces op with v, a view of the same elements, through a cast if the types differ. It does nothing if
// no cast relates them.
func replaceWithSame(r *rewrite.Rewriter, op *ir.Operation, v *ir.Value) bool {
	switch t := typeOf(op.Result(0)); {
	case typeOf(v) == t:
		r.ReplaceOp(op, v)
	case strided.CanCast(typeOf(v), t):
		replaceWithCast(r, op, v)
	default:
		return false
	}
	return true
}

// refine puts into s the constants that a strided type has.
func refine(s mixed.Slice, t *ir.MemRefType) mixed.Slice {
	layout, _ := strided.Of(t)
	s.Offsets.Refine(layout.Offset)
	s.Sizes.Refine(t.Shape()...)
	s.Strides.Refine(layout.Strides...)
	return s
}

// metadataOf returns the results of an extract_strided_metadata, with constants for those that the source's type gives.
func metadataOf(op *ir.Operation) mixed.Slice {
	all := make(mixed.List, op.NumResults()-1)
	for i := range all {
		all[i].Value = op.Result(1 + i)
	}
	t := typeOf(op.Operand(0))
	return refine(mixed.Slice{Offsets: all[:1], Sizes: all[1 : 1+t.Rank()], Strides: all[1+t.Rank():]}, t)
}

// metadataOfKnownLayout replaces the results that the source's type gives with constants, and looks through a cast.
func metadataOfKnownLayout(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	s := metadataOf(op)
	for i, x := range slices.Concat(s.Offsets, s.Sizes, s.Strides) {
		if result := op.Result(1 + i); x.Value == nil && result.HasUses() {
			r.ReplaceAllUses(result, arith.BuildConstant(r.Builder, op.Loc(), ir.NewInteger(op.Context().Index(), x.Const)).Result())
			changed = true
		}
	}
	if cast := definedBy(op.Operand(0), KindCast); cast != nil && strided.Is(cast.Operand(0).Type()) {
		r.SetOperand(op, 0, cast.Operand(0))
		changed = true
	}
	return changed
}

// reinterpretOfMetadata looks through the extract_strided_metadata that gives a reinterpret_cast its buffer.
func reinterpretOfMetadata(r *rewrite.Rewriter, op *ir.Operation) bool {
	metadata := definedBy(op.Operand(0), KindExtractStridedMetadata)
	if metadata == nil {
		return false
	}
	s, source := refine(mixed.SliceOf(ReinterpretCastOp{op}).Folded(), typeOf(op.Result(0))), metadata.Operand(0)
	if !s.Equal(metadataOf(metadata)) || !replaceWithSame(r, op, source) {
		r.SetOperand(op, 0, source)
	}
	return true
}

// reinterpretOfConstants makes static the operands that are constants, or that the result's type gives.
func reinterpretOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	if op.NumOperands() == 1 {
		return false
	}
	s, t := mixed.SliceOf(ReinterpretCastOp{op}), typeOf(op.Result(0))
	s.Offsets.FoldNonNegative()
	s.Sizes.FoldNonNegative()
	s.Strides.Fold()
	if refine(s, t).NumValues() == op.NumOperands()-1 {
		return false
	}
	layout := strided.Layout{Offset: s.Offsets[0].Static(), Strides: s.Strides.Static()}
	replaceWithCast(r, op, buildSliced(r, op, layout.Type(s.Sizes.Static(), t), op.Operand(0), s))
	return true
}

// viewOfConstants moves the constant sizes of a view into its type.
func viewOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	o, t := ViewOp{op}, typeOf(op.Result(0))
	sizes := mixed.JoinShape(t.Shape(), o.Sizes())
	if !sizes.FoldNonNegative() {
		return false
	}
	t = ir.NewMemRefType(sizes.Static(), t.Elem(), t.Layout(), t.MemorySpace())
	replaceWithCast(r, op, BuildView(r.Builder, op.Loc(), t, o.Source(), o.ByteShift(), sizes.Values()).Operation.Result(0))
	return true
}

// viewOfCast looks through a cast whose source a view can take.
func viewOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	cast := definedBy(op.Operand(0), KindCast)
	if cast == nil {
		return false
	}
	if t := typeOf(cast.Operand(0)); !t.Ranked() || !strided.IsIdentity(t) {
		return false
	}
	r.SetOperand(op, 0, cast.Operand(0))
	return true
}

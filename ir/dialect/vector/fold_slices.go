package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A box is a part of a vector, with an offset and a size in each dimension.
type box struct{ offsets, sizes []int64 }

func (b box) overlaps(other box) bool {
	for i, offset := range b.offsets {
		if offset >= other.offsets[i]+other.sizes[i] || other.offsets[i] >= offset+b.sizes[i] {
			return false
		}
	}
	return true
}

// within returns the offsets of b from those of outer, or nil if it does not lie in that.
func (b box) within(outer box) []int64 {
	offsets := make([]int64, len(b.offsets))
	for i := range offsets {
		if offsets[i] = b.offsets[i] - outer.offsets[i]; offsets[i] < 0 || offsets[i]+b.sizes[i] > outer.sizes[i] {
			return nil
		}
	}
	return offsets
}

// padded returns a copy of a list that zeros bring to length n.
func padded(list []int64, n int) []int64 { return slices.Concat(list, make([]int64, n-len(list))) }

// sliceOffsets returns an offset of an extract_strided_slice for every dimension.
func sliceOffsets(op *ir.Operation) []int64 {
	return padded(ints(ExtractStridedSliceOp{op}.Offsets()), rankOf(op.Result(0).Type()))
}

// findInserted follows the chain of insert_strided_slice that defines the first operand of op. It returns the inserted vector in
// which a box of that operand lies, and its offsets there, or nil.
func findInserted(op *ir.Operation, want box) (*ir.Value, []int64) {
	var guard ods.CycleGuard
	insert := producer(op, 0, KindInsertStridedSlice)
	for ; insert != nil && !guard.Revisits(insert); insert = producer(insert, 1, KindInsertStridedSlice) {
		o := InsertStridedSliceOp{insert}
		written := box{ints(o.Offsets()), insertedSizes(o)}
		if offsets := want.within(written); offsets != nil {
			return o.ValueToStore(), offsets[len(offsets)-rankOf(o.ValueToStore().Type()):]
		}
		if want.overlaps(written) {
			break
		}
	}
	return nil, nil
}

func foldExtractSlice(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	o := ExtractStridedSliceOp{op}
	source, result := castTypes(op)
	if source == result {
		return rewrite.ToValue(o.Source())
	}
	if part, offsets := findInserted(op, box{sliceOffsets(op), result.Shape()}); len(offsets) == result.Rank() {
		o.SetOffsets(intAttrs(op.Context(), offsets[:len(o.Offsets())]))
		return takeFrom(op, part)
	}
	switch dense := asDense(constants[0], source); {
	case dense != nil && dense.IsSplat():
		return rewrite.ToAttr(foldUniform(op, dense))
	case dense != nil && !source.Scalable():
		which := lattice(flatten(sliceOffsets(op), source.Shape()), result.Shape(), stridesOf(source.Shape()))
		return rewrite.ToAttr(pick(result, dense, which))
	}
	return rewrite.Folded{}
}

func sliceOfCreateMask(r *rewrite.Rewriter, op *ir.Operation) bool {
	mask := producer(op, 0, KindCreateMask)
	if mask == nil {
		return false
	}
	bounds := mask.Operands().Values()
	for i, offset := range ints(ExtractStridedSliceOp{op}.Offsets()) {
		skipped := arith.BuildConstant(r.Builder, op.Loc(), ir.NewInteger(r.Context().Index(), offset))
		bounds[i] = arith.BuildSubI(r.Builder, op.Loc(), bounds[i], skipped.Result()).Result()
	}
	return replaceByCreateMask(r, op, bounds)
}

func sliceOfConstantMask(r *rewrite.Rewriter, op *ir.Operation) bool {
	mask := producer(op, 0, KindConstantMask)
	if mask == nil {
		return false
	}
	bounds := ConstantMaskOp{mask}.MaskDimSizes().Int64s()
	for i, offset := range sliceOffsets(op) {
		bounds[i] -= offset
	}
	return replaceByConstantMask(r, op, bounds)
}

// sliceOfBroadcast slices first, where that is needed at all, and then broadcasts.
func sliceOfBroadcast(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := producer(op, 0, KindBroadcast)
	if inner == nil {
		return false
	}
	source, result := inner.Operand(0), typeOf(op.Result(0))
	if !canBroadcast(source.Type(), result) {
		c, from := r.Context(), dimsOf(source.Type())
		added := result.Rank() - len(from)
		dims, offsets := dimsOf(result)[added:], sliceOffsets(op)[added:]
		for i, d := range from {
			if d.isUnit() {
				dims[i], offsets[i] = d, 0
			}
		}
		t, n := vectorOf(dims, result.Elem()), len(ExtractStridedSliceOp{op}.Offsets())-added
		source = BuildExtractStridedSlice(r.Builder, op.Loc(), t, source, intAttrs(c, offsets[:n]), intAttrs(c, t.Shape()[:n]),
			ExtractStridedSliceOp{op}.Strides()[added:]).Operation.Result(0)
	}
	return replaceByBroadcast(r, op, source)
}

// sliceOfWholeRows turns a slice that is one vector of lower rank into an extract.
func sliceOfWholeRows(r *rewrite.Rewriter, op *ir.Operation) bool {
	source, sizes := typeOf(op.Operand(0)), ints(ExtractStridedSliceOp{op}.Sizes())
	n := len(sizes)
	for n > 0 && sizes[n-1] == source.Shape()[n-1] {
		n--
	}
	if n == 0 || n == source.Rank() || source.Scalable() || slices.Max(sizes[:n]) > 1 {
		return false
	}
	for n < len(sizes)-1 && sizes[n] == 1 {
		n++
	}
	return replaceByShapeCast(r, op, buildExtract(r, op.Loc(), op.Operand(0), sliceOffsets(op)[:n]))
}

func foldInsertSlice(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	if part, whole := castTypes(op); part == whole {
		return rewrite.ToValue(op.Operand(0))
	}
	return rewrite.Folded{}
}

// insertOfOwnSlice drops the insertion of a slice where it was taken from.
func insertOfOwnSlice(r *rewrite.Rewriter, op *ir.Operation) bool {
	o, slice := InsertStridedSliceOp{op}, producer(op, 0, KindExtractStridedSlice)
	return slice != nil && slice.Operand(0) == o.Dest() && slices.Equal(o.Offsets(), ExtractStridedSliceOp{slice}.Offsets()) &&
		forward(r, op, o.Dest())
}

func insertSliceOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := InsertStridedSliceOp{op}
	constant := func(v *ir.Value) *ir.DenseAttr { return asDense(rewrite.Constant(v), v.Type()) }
	a := overwrite(o.Dest(), constant(o.Dest()), constant(o.ValueToStore()), ints(o.Offsets()))
	return a != nil && replaceByConstant(r, op, a)
}

package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/internal/transferop"
	"github.com/goir-dev/goir/ir/rewrite"
)

func transferEffects(op *ir.Operation, dst []rewrite.Effect) []rewrite.Effect {
	switch t := asTransfer(op); {
	case t.onTensor():
		return dst
	case KindOf(op) == KindTransferRead:
		return append(dst, rewrite.Effect{Kind: ir.ReadEffect, Value: t.Base()})
	default:
		return append(dst, rewrite.Effect{Kind: ir.WriteEffect, Value: t.Base()})
	}
}

func (t transfer) isUnmasked() bool { return t.Mask() == nil && !isMasked(t.Op) }
func (t transfer) isInBounds() bool { return !slices.Contains(t.InBounds(), false) }

// previous returns the write that defines the base. Its op is nil if there is none.
func (t transfer) previous() transfer {
	return asTransfer(producer(t.Op, t.BaseAt(), KindTransferWrite))
}

func (t transfer) sameIndices(other transfer) bool {
	return slices.Equal(t.Indices().Values(), other.Indices().Values())
}

// sameLanes reports whether two transfers pair the same lanes with the same places, masks aside.
func (t transfer) sameLanes(other transfer) bool {
	return t.vectorType() == other.vectorType() && t.Permutation() == other.Permutation() && t.sameIndices(other)
}

// extent returns how far t reaches in each dimension of the base.
func (t transfer) extent() []dim {
	extent, dims := slices.Repeat([]dim{{size: 1}}, len(t.Indices())), dimsOf(t.vectorType())
	for i, position := range transferop.Dims[int64](t.Permutation()) {
		if position != transferop.Broadcast {
			extent[position] = dims[i]
		}
	}
	return extent
}

// isDisjoint reports whether constant indices keep two transfers of the same vector type apart.
func (t transfer) isDisjoint(other transfer) bool {
	if t.vectorType() != other.vectorType() {
		return false
	}
	before := func(start int64, extent dim, next int64) bool {
		return !extent.scalable && start < next && next-start >= extent.size
	}
	mine, theirs := t.extent(), other.extent()
	for i := range mine {
		a, known := rewrite.ConstantInt64(t.Indices().At(i))
		b, alsoKnown := rewrite.ConstantInt64(other.Indices().At(i))
		if known && alsoKnown && (before(a, mine[i], b) || before(b, theirs[i], a)) {
			return true
		}
	}
	return false
}

// coversBase reports whether t moves all of its base, with or without a permutation.
func (t transfer) coversBase() bool {
	for _, index := range t.Indices().All() {
		if n, ok := rewrite.ConstantInt64(index); !ok || n != 0 {
			return false
		}
	}
	shape := t.baseType().Shape()
	return t.isUnmasked() && t.vectorType().Rank() == len(shape) && len(t.Permutation().Results()) == len(shape) &&
		slices.EqualFunc(t.extent(), shape, func(d dim, size int64) bool { return d == dim{size: size} })
}

// foldInBounds marks the dimensions that constants show to be in bounds, and reports whether there were any.
func (t transfer) foldInBounds() bool {
	flags, from, dims, shape := t.InBounds(), transferop.Dims[int64](t.Permutation()), dimsOf(t.vectorType()), t.baseType().Shape()
	all := true
	for i, position := range from {
		if position == transferop.Broadcast || flags[i] {
			continue
		}
		start, known := rewrite.ConstantInt64(t.Indices().At(int(position)))
		flags[i] = known && !dims[i].scalable && shape[position] != ir.Dynamic && start <= shape[position]-dims[i].size
		all = all && flags[i]
	}
	for i := range flags {
		flags[i] = flags[i] || all
	}
	if slices.Equal(flags, t.InBounds()) {
		return false
	}
	t.Op.SetSlot(slotInBounds, t.Op.Context().Array(transferop.InBoundsAttrs(t.Op.Context(), flags)...))
	return true
}

// foldInPlace does the folds that reads and writes share, and reports whether one applied.
func (t transfer) foldInPlace() bool {
	if t.foldInBounds() {
		return true
	}
	if t.Mask() != nil && coverageOf(t.Mask()) == allLanes {
		ods.SetOperands(t.Op, transferop.MaskGroup, nil)
		return true
	}
	return strided.FoldCasts(t.Op, nil)
}

// readsBack reports whether a read gives just the vector that a write stored.
func readsBack(read, write transfer) bool {
	if isMasked(read.Op) || !write.isInBounds() || !read.sameLanes(write) {
		return false
	}
	if read.Mask() == nil {
		return write.Mask() == nil
	}
	// The lanes that are not read get the padding, which must be what all lanes hold.
	padding := rewrite.Constant(TransferReadOp{read.Op}.Padding())
	return (write.Mask() == nil || write.Mask() == read.Mask()) && padding != nil &&
		padding == rewrite.Splat(rewrite.Constant(write.Vector()))
}

func foldTransferRead(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	read := asTransfer(op)
	var guard ods.CycleGuard
	for write := read.previous(); write.Op != nil && !guard.Revisits(write.Op); write = write.previous() {
		if readsBack(read, write) {
			return rewrite.ToValue(write.Vector())
		}
		if !read.isDisjoint(write) {
			break
		}
	}
	return inPlaceIf(read.foldInPlace() || tensorcast.FoldOperands(op), op)
}

func foldTransferWrite(op *ir.Operation, _ []ir.Attribute, results []rewrite.Folded) bool {
	write, read := asTransfer(op), asTransfer(producer(op, 0, KindTransferRead))
	if len(results) == 1 && read.Op != nil && write.isUnmasked() && read.isUnmasked() {
		copiesAll := read.baseType() == write.baseType() && isMinorIdentity(read.Permutation()) &&
			isMinorIdentity(write.Permutation()) && read.coversBase() && write.coversBase() && write.vectorType().Rank() > 0
		if copiesAll || read.Base() == write.Base() && read.sameLanes(write) {
			results[0].Value = read.Base()
			return true
		}
	}
	return write.foldInPlace()
}

// readOfWrite turns a read of just the elements that were written into a broadcast and a transpose of the written vector.
func readOfWrite(r *rewrite.Rewriter, op *ir.Operation) bool {
	read := asTransfer(op)
	write := read.previous()
	if write.Op == nil || !read.isUnmasked() || !write.isUnmasked() || !read.isInBounds() || !write.isInBounds() ||
		!read.sameIndices(write) || !slices.Equal(read.extent(), write.extent()) || asVector(read.baseType().Elem()) != nil ||
		read.vectorType().Elem() != write.vectorType().Elem() {
		return false
	}
	order, written := transferop.Dims[int64](read.Permutation()), transferop.Dims[int64](write.Permutation())
	added := int64(len(order) - len(written))
	if len(inBaseOrder(read.Permutation())) != len(written) {
		return false
	}
	next := int64(0)
	for i, position := range order {
		if position == transferop.Broadcast {
			order[i], next = next, next+1
		} else if order[i] = added + int64(slices.Index(written, position)); order[i] < added {
			return false
		}
	}
	result := read.vectorType()
	wide := BuildBroadcast(r.Builder, op.Loc(), vectorOf(permute(dimsOf(result), invert(order)), result.Elem()), write.Vector())
	return replace(r, op, BuildTranspose(r.Builder, op.Loc(), result, wide.Vector(), r.Context().I64Array(order...)).Operation)
}

// writeOverWrite skips an earlier write to a tensor that op overwrites.
func writeOverWrite(r *rewrite.Rewriter, op *ir.Operation) bool {
	write := asTransfer(op)
	if isMasked(op) {
		return false
	}
	var guard ods.CycleGuard
	later := write
	for earlier := write.previous(); earlier.Op != nil && !guard.Revisits(earlier.Op); later, earlier = earlier, earlier.previous() {
		if write.sameLanes(earlier) && write.Mask() == earlier.Mask() && earlier.Base() != later.Base() {
			r.SetOperand(later.Op, later.BaseAt(), earlier.Base())
			return true
		}
		if !write.isDisjoint(earlier) || !earlier.Op.Result(0).HasOneUse() {
			break
		}
	}
	return false
}

func writeIntoCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	return !isMasked(op) && tensorcast.Absorb(r, op)
}

// soleUser returns the operation of a kind whose first operand is the only use of the result of op, or nil.
func soleUser(op *ir.Operation, kind tensor.Kind) *ir.Operation {
	if op != nil && op.NumResults() == 1 && op.Result(0).HasOneUse() {
		for use := range op.Result(0).Uses() {
			if use.Index() == 0 && tensor.KindOf(use.Owner()) == kind {
				return use.Owner()
			}
		}
	}
	return nil
}

// writeIntoSlice finds a write that fills a tensor, of which a slice is inserted in another. It writes to that slice of the
// other instead, which needs no buffer of its own.
func writeIntoSlice(r *rewrite.Rewriter, op *ir.Operation) bool {
	write, extract := asTransfer(op), soleUser(op, tensor.KindExtractSlice)
	insert := tensor.InsertSliceOp{Operation: soleUser(extract, tensor.KindInsertSlice)}
	if insert.Operation == nil || !write.coversBase() || ods.Rank(insert.Source().Type()) != len(write.Indices()) {
		return false
	}
	from, to := mixed.SliceOf(tensor.ExtractSliceOp{Operation: extract}).Folded(), mixed.SliceOf(insert).Folded()
	if !from.Offsets.AllAre(0) || !from.Strides.AllAre(1) || !to.Strides.AllAre(1) || !slices.Equal(from.Sizes, to.Sizes) {
		return false
	}
	r.Before(insert.Operation)
	t := insert.Source().Type()
	slice := tensor.BuildExtractSlice(r.Builder, extract.Loc(), t, insert.Dest(), insert.Offsets().Values(), insert.Sizes().Values(),
		insert.Strides().Values(), insert.StaticOffsets(), insert.StaticSizes(), insert.StaticStrides())
	moved := BuildTransferWrite(r.Builder, op.Loc(), t, write.Vector(), slice.Result(), write.Indices().Values(), write.Permutation(),
		nil, transferop.InBoundsAttrs(r.Context(), make([]bool, len(write.Indices()))))
	r.SetOperand(insert.Operation, 0, moved.Result())
	return true
}

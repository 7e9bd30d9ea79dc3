package memrefllvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

func lowerCast(r *llvmconv.Rewriter, op *ir.Operation) bool {
	from, to, v := typeOf(op.Operand(0)), typeOf(op.Result(0)), r.Value(op.Operand(0))
	switch {
	case r.Types.Convert(to) == nil:
		return false
	case from.Ranked() == to.Ranked():
		return r.Replace(op, v)
	case from.Ranked():
		slot := r.Spill(v)
		return r.Replace(op, packUnranked(r, from, r.Index(int64(from.Rank())), slot))
	}
	return r.Replace(op, load(r, r.Types.Convert(to), r.Extract(v, llvmconv.RankedField)))
}

func lowerMemorySpaceCast(r *llvmconv.Rewriter, op *ir.Operation) bool {
	source, to := op.Operand(0), typeOf(op.Result(0))
	if !convertible(r, source, op.Result(0)) {
		return false
	}
	pointer := llvmconv.PointerTo(to)
	if to.Ranked() {
		fields := r.Unpack(typeOf(source), r.Value(source))
		fields[0], fields[1] = inSpace(r, fields[0], pointer), inSpace(r, fields[1], pointer)
		return r.Replace(op, r.Pack(to, fields))
	}
	rank, old := r.Extract(r.Value(source), llvmconv.RankField), headerOf(r, source)
	result, h, size := newUnranked(r, to, rank)
	allocated, aligned := old.pointers()
	h.setLeading(inSpace(r, allocated, pointer), inSpace(r, aligned, pointer))
	from, into := old.fieldAddress(llvmconv.OffsetField), h.fieldAddress(llvmconv.OffsetField)
	pointerSize, _, _ := r.Types.Layout.Size(pointer)
	llvm.BuildMemcpy(r.B, r.Loc, into, from, sub(r, size, r.Index(2*int64(pointerSize))), false)
	return r.Replace(op, result)
}

func lowerReinterpretCast(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := memref.ReinterpretCastOp{Operation: op}
	if !convertible(r, o.Source(), o.Result()) {
		return false
	}
	d, s := newDescriptor(r, typeOf(o.Result())), mixed.SliceOf(o)
	d.setPointers(headerOf(r, o.Source()).pointers())
	d.set(llvmconv.OffsetField, indexOf(r, s.Offsets[0]))
	for i, size := range s.Sizes {
		d.setSize(i, indexOf(r, size))
		d.setStride(i, indexOf(r, s.Strides[i]))
	}
	return r.Replace(op, d.value)
}

func lowerTranspose(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := memref.TransposeOp{Operation: op}
	source := r.Value(o.In())
	if o.Permutation().IsIdentity() {
		return r.Replace(op, source)
	}
	d := newDescriptor(r, typeOf(o.In()))
	for field := range int64(llvmconv.SizesField) {
		d.set(field, r.Extract(source, field))
	}
	for i, dim := range o.Permutation().Results() {
		d.setSize(i, r.Extract(source, llvmconv.SizesField, int64(dim.Position())))
		d.setStride(i, r.Extract(source, llvmconv.StridesField, int64(dim.Position())))
	}
	return r.Replace(op, d.value)
}

func lowerView(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o, t := memref.ViewOp{Operation: op}, typeOf(op.Result(0))
	if !isDense(r, t) {
		return false
	}
	d, source := newDescriptor(r, t), headerOf(r, o.Source())
	d.set(llvmconv.AllocatedField, source.get(llvmconv.AllocatedField))
	d.set(llvmconv.AlignedField, r.GEP(source.get(llvmconv.AlignedField), r.Context().Int(8), r.Value(o.ByteShift())).Res())
	d.set(llvmconv.OffsetField, r.Index(0))
	known := strided.RowMajor(t.Shape()).Strides
	var stride, inner *ir.Value
	for i, x := range slices.Backward(mixed.JoinShape(t.Shape(), o.Sizes())) {
		size := indexOf(r, x)
		d.setSize(i, size)
		if known[i] != ir.Dynamic {
			stride = r.Index(known[i])
		} else {
			stride = r.Mul(stride, inner)
		}
		d.setStride(i, stride)
		inner = size
	}
	return r.Replace(op, d.value)
}

func lowerReshape(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := memref.ReshapeOp{Operation: op}
	t := typeOf(o.Result())
	switch {
	case !convertible(r, o.Source(), o.Result()):
		return false
	case !t.Ranked():
		return canBranch(op) && r.Replace(op, reshapeToUnranked(r, o))
	}
	d := newDescriptor(r, t)
	d.setPointers(headerOf(r, o.Source()).pointers())
	d.set(llvmconv.OffsetField, r.Index(0))
	var stride, size *ir.Value
	for i, known := range slices.Backward(strided.RowMajor(t.Shape()).Strides) {
		if known != ir.Dynamic {
			stride = r.Index(known)
		}
		if static := t.Shape()[i]; static != ir.Dynamic {
			size = r.Index(static)
		} else {
			size = loadSize(r, o.Shape(), inBounds(r, o.Shape(), r.Index(int64(i))))
		}
		d.setSize(i, size)
		d.setStride(i, stride)
		stride = r.Mul(stride, size)
	}
	return r.Replace(op, d.value)
}

// loadSize reads the element of the memref shape at an address, as an index.
func loadSize(r *llvmconv.Rewriter, shape, address *ir.Value) *ir.Value {
	return r.Resize(load(r, r.Types.Convert(typeOf(shape).Elem()), address), r.Types.IndexType)
}

// reshapeToUnranked fills in the sizes and strides in a loop, from the innermost on.
func reshapeToUnranked(r *llvmconv.Rewriter, o memref.ReshapeOp) *ir.Value {
	index, rank := r.Types.IndexType, r.Extract(r.Value(o.Shape()), llvmconv.SizesField, 0)
	result, h, _ := newUnranked(r, typeOf(o.Result()), rank)
	source := headerOf(r, o.Source())
	h.setLeading(source.get(llvmconv.AllocatedField), source.get(llvmconv.AlignedField), source.get(llvmconv.OffsetField))
	sizes := h.integerAddress(llvmconv.SizesField)
	strides := r.GEP(sizes, index, rank).Res()
	shape, one := r.Extract(r.Value(o.Shape()), llvmconv.AlignedField), r.Index(1)
	last := sub(r, rank, one)

	before := o.Operation.Block()
	after := r.SplitBlock(o.Operation)
	body := blockBefore(r, after)
	test := blockBefore(r, body, index, index)
	dim, stride := test.Args()[0], test.Args()[1]
	llvm.BuildCondBr(r.B, r.Loc, llvm.BuildICmp(r.B, r.Loc, llvm.ICmpPredicateSge, dim, r.Index(0)).Res(), nil, nil, body, after)
	r.AtEnd(before)
	llvm.BuildBr(r.B, r.Loc, []*ir.Value{last, one}, test)

	r.AtEnd(body)
	size := loadSize(r, o.Shape(), r.GEP(shape, r.Types.Convert(typeOf(o.Shape()).Elem()), dim).Res())
	store(r, size, r.GEP(sizes, index, dim).Res())
	store(r, stride, r.GEP(strides, index, dim).Res())
	outer := r.Mul(stride, size)
	llvm.BuildBr(r.B, r.Loc, []*ir.Value{sub(r, dim, one), outer}, test)
	return result
}

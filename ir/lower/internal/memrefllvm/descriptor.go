package memrefllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A descriptor is one that is being filled in.
type descriptor struct {
	r     *llvmconv.Rewriter
	value *ir.Value
}

func newDescriptor(r *llvmconv.Rewriter, t *ir.MemRefType) *descriptor {
	return &descriptor{r, r.Poison(r.Types.Convert(t))}
}

func (d *descriptor) set(field int64, v *ir.Value) { d.value = d.r.Insert(d.value, v, field) }

func (d *descriptor) setPointers(allocated, aligned *ir.Value) {
	d.set(llvmconv.AllocatedField, allocated)
	d.set(llvmconv.AlignedField, aligned)
}

func (d *descriptor) setSize(dim int, v *ir.Value) {
	d.value = d.r.Insert(d.value, v, llvmconv.SizesField, int64(dim))
}

func (d *descriptor) setStride(dim int, v *ir.Value) {
	d.value = d.r.Insert(d.value, v, llvmconv.StridesField, int64(dim))
}

// A header reads and writes the fields that every rank has: in a descriptor, or in the one that an unranked one points to.
type header struct {
	r *llvmconv.Rewriter
	// pointer is the type of the first two fields.
	pointer ir.Type
	// One of these is set.
	ranked, address *ir.Value
}

// headerOf returns the header of an unconverted memref.
func headerOf(r *llvmconv.Rewriter, v *ir.Value) header {
	if typeOf(v).Ranked() {
		return header{r: r, ranked: r.Value(v)}
	}
	return header{r: r, pointer: llvmconv.PointerTo(typeOf(v)), address: r.Extract(r.Value(v), llvmconv.RankedField)}
}

func (h header) fieldAddress(field int32) *ir.Value {
	if field == 0 {
		return h.address
	}
	return h.r.ConstantGEP(h.address, h.pointer, field)
}

func (h header) get(field int32) *ir.Value {
	switch {
	case h.ranked != nil:
		return h.r.Extract(h.ranked, int64(field))
	case field == llvmconv.OffsetField:
		return load(h.r, h.r.Types.IndexType, h.fieldAddress(field))
	}
	return load(h.r, h.pointer, h.fieldAddress(field))
}

func (h header) pointers() (allocated, aligned *ir.Value) {
	return h.get(llvmconv.AllocatedField), h.get(llvmconv.AlignedField)
}

// setLeading stores the first fields at the address.
func (h header) setLeading(fields ...*ir.Value) {
	for i, v := range fields {
		store(h.r, v, h.fieldAddress(int32(i)))
	}
}

// integerAddress returns the address of the offset or of the first size. From there on all fields are integers.
func (h header) integerAddress(field int32) *ir.Value {
	index := h.r.Types.IndexType
	fields := []ir.Type{h.pointer, h.pointer, index, index}[:field+1]
	return h.r.ConstantGEP(h.address, llvm.NewStructType(h.r.Context(), fields, false), 0, field)
}

// newUnranked builds an unranked descriptor of type t, which points to size bytes of stack that are yet to be filled.
func newUnranked(r *llvmconv.Rewriter, t *ir.MemRefType, rank *ir.Value) (unranked *ir.Value, h header, size *ir.Value) {
	d := newDescriptor(r, t)
	d.set(llvmconv.RankField, rank)
	size = r.RankedSize(t, d.value)
	address := llvm.BuildAlloca(r.B, r.Loc, r.Pointer(), size, r.Context().Int(8)).Res()
	d.set(llvmconv.RankedField, address)
	return d.value, header{r: r, pointer: llvmconv.PointerTo(t), address: address}, size
}

// packUnranked builds the unranked descriptor for a ranked one of type t, which lies at an address.
func packUnranked(r *llvmconv.Rewriter, t *ir.MemRefType, rank, address *ir.Value) *ir.Value {
	return r.Pack(ir.NewUnrankedMemRefType(t.Elem(), t.MemorySpace()), []*ir.Value{rank, address})
}

func lowerRank(r *llvmconv.Rewriter, op *ir.Operation) bool {
	if t := typeOf(op.Operand(0)); t.Ranked() {
		return r.Replace(op, r.Index(int64(t.Rank())))
	}
	return r.Replace(op, r.Extract(r.Value(op.Operand(0)), llvmconv.RankField))
}

func lowerDim(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o, index := memref.DimOp{Operation: op}, r.Types.IndexType
	t, dim := typeOf(o.Source()), r.Value(o.Index())
	if !convertible(r, o.Source()) || t.Ranked() && t.Rank() == 0 {
		return false
	}
	if !t.Ranked() {
		offset := headerOf(r, o.Source()).integerAddress(llvmconv.OffsetField)
		return r.Replace(op, load(r, index, r.GEP(offset, index, r.Add(r.Index(1), dim)).Res()))
	}
	if i, ok := rewrite.ConstantInt64(o.Index()); ok && i >= 0 && i < int64(t.Rank()) {
		return r.Replace(op, r.StaticOr(t.Shape()[i], r.Value(o.Source()), llvmconv.SizesField, i))
	}
	// Only an array in memory can be indexed by a value.
	one, sizes := r.Index(1), r.Extract(r.Value(o.Source()), llvmconv.SizesField)
	slot := llvm.BuildAlloca(r.B, r.Loc, r.Pointer(), one, sizes.Type()).Res()
	store(r, sizes, slot)
	size := llvm.BuildGEP(r.B, r.Loc, r.Pointer(), slot, []*ir.Value{dim}, r.Context().I32Array(0, llvm.DynamicIndex), sizes.Type())
	return r.Replace(op, load(r, index, size.Res()))
}

func lowerAlignedPointer(r *llvmconv.Rewriter, op *ir.Operation) bool {
	return convertible(r, op.Operand(0)) && r.Replace(op, addressAsIndex(r, headerOf(r, op.Operand(0)).get(llvmconv.AlignedField)))
}

func lowerMetadata(r *llvmconv.Rewriter, op *ir.Operation) bool {
	source, rank := r.Value(op.Operand(0)), int64(typeOf(op.Operand(0)).Rank())
	allocated, aligned := headerOf(r, op.Operand(0)).pointers()
	results := []*ir.Value{r.StaticDescriptor(typeOf(op.Result(0)), allocated, aligned), r.Extract(source, llvmconv.OffsetField)}
	for _, field := range []int64{llvmconv.SizesField, llvmconv.StridesField} {
		for i := range rank {
			results = append(results, r.Extract(source, field, i))
		}
	}
	return r.Replace(op, results...)
}

package llvmconv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/internal/strided"
)

// The fields of the descriptor of a ranked memref, for [Builder.Extract] and [Builder.Insert]. Sizes and strides are
// arrays, which rank 0 lacks.
const (
	AllocatedField = iota
	AlignedField
	OffsetField
	SizesField
	StridesField
)

// The fields of the descriptor of an unranked memref: the rank, and the address of a ranked descriptor.
const (
	RankField = iota
	RankedField
)

// scalarPositions returns where the descriptor of t holds each of its scalars.
func scalarPositions(t *ir.MemRefType) [][]int64 {
	if !t.Ranked() {
		return [][]int64{{RankField}, {RankedField}}
	}
	positions := [][]int64{{AllocatedField}, {AlignedField}, {OffsetField}}
	for _, field := range []int64{SizesField, StridesField} {
		for i := range int64(t.Rank()) {
			positions = append(positions, []int64{field, i})
		}
	}
	return positions
}

// Unpack returns the scalars in a descriptor of t, in the order of [Types.DescriptorFields].
func (b Builder) Unpack(t *ir.MemRefType, descriptor *ir.Value) []*ir.Value {
	var scalars []*ir.Value
	for _, position := range scalarPositions(t) {
		scalars = append(scalars, b.Extract(descriptor, position...))
	}
	return scalars
}

// Pack is the inverse of [Builder.Unpack].
func (b Builder) Pack(t *ir.MemRefType, scalars []*ir.Value) *ir.Value {
	descriptor, leading := b.Poison(b.Types.Convert(t)), min(len(scalars), SizesField)
	for i, v := range scalars[:leading] {
		descriptor = b.Insert(descriptor, v, int64(i))
	}
	rank := (len(scalars) - leading) / 2
	for i := range rank {
		descriptor = b.Insert(descriptor, scalars[leading+i], SizesField, int64(i))
		descriptor = b.Insert(descriptor, scalars[leading+rank+i], StridesField, int64(i))
	}
	return descriptor
}

// StaticDescriptor builds the descriptor of a type that [HasBarePointer].
func (b Builder) StaticDescriptor(t *ir.MemRefType, allocated, aligned *ir.Value) *ir.Value {
	layout, _ := strided.Of(t)
	descriptor := b.Insert(b.Poison(b.Types.Convert(t)), allocated, AllocatedField)
	descriptor = b.Insert(descriptor, aligned, AlignedField)
	descriptor = b.Insert(descriptor, b.Index(layout.Offset), OffsetField)
	for i, size := range t.Shape() {
		descriptor = b.Insert(descriptor, b.Index(size), SizesField, int64(i))
		descriptor = b.Insert(descriptor, b.Index(layout.Strides[i]), StridesField, int64(i))
	}
	return descriptor
}

// StaticOr builds the index constant static or, if that is [ir.Dynamic], reads it from a position of descriptor.
func (b Builder) StaticOr(static int64, descriptor *ir.Value, position ...int64) *ir.Value {
	if static == ir.Dynamic {
		return b.Extract(descriptor, position...)
	}
	return b.Index(static)
}

// FirstElement returns the address of the element whose indices are all 0.
func (b Builder) FirstElement(t *ir.MemRefType, descriptor *ir.Value) *ir.Value {
	layout, _ := strided.Of(t)
	aligned := b.Extract(descriptor, AlignedField)
	if layout.Offset == 0 {
		return aligned
	}
	return b.GEP(aligned, b.Types.Convert(t.Elem()), b.StaticOr(layout.Offset, descriptor, OffsetField)).Res()
}

// ElementAddress returns the address of the element at some converted indices. The flags also go on the arithmetic.
func (b Builder) ElementAddress(t *ir.MemRefType, descriptor *ir.Value, indices []*ir.Value, flags llvm.GEPNoWrapFlags) *ir.Value {
	var overflow llvm.IntegerOverflowFlags
	if flags&llvm.GEPNoWrapFlagsNusw != 0 {
		overflow |= llvm.IntegerOverflowFlagsNsw
	}
	if flags&llvm.GEPNoWrapFlagsNuw != 0 {
		overflow |= llvm.IntegerOverflowFlagsNuw
	}
	layout, _ := strided.Of(t)
	base := b.FirstElement(t, descriptor)
	var sum *ir.Value
	for i, term := range indices {
		if layout.Strides[i] != 1 {
			mul := llvm.BuildMul(b.B, b.Loc, term, b.StaticOr(layout.Strides[i], descriptor, StridesField, int64(i)))
			mul.SetOverflowFlags(overflow)
			term = mul.Res()
		}
		if sum != nil {
			add := llvm.BuildAdd(b.B, b.Loc, sum, term)
			add.SetOverflowFlags(overflow)
			term = add.Res()
		}
		sum = term
	}
	if sum == nil {
		return base
	}
	address := b.GEP(base, b.Types.Convert(t.Elem()), sum)
	address.SetNoWrapFlags(flags)
	return address.Res()
}

// RankedSize returns the size in bytes of the ranked descriptor that an unranked one of type t points to.
func (b Builder) RankedSize(t *ir.MemRefType, unranked *ir.Value) *ir.Value {
	pointer := PointerTo(t)
	if pointer == nil {
		pointer = b.Pointer()
	}
	pointerBytes, _, _ := b.Types.Layout.Size(pointer)
	one, two, indexSize := b.Index(1), b.Index(2), b.Index(int64(b.Types.IndexType.Width()+7)/8)
	pointers := b.Mul(two, b.Index(int64(pointerBytes)))
	integers := b.Add(b.Mul(two, b.Extract(unranked, RankField)), one)
	return b.Add(pointers, b.Mul(integers, indexSize))
}

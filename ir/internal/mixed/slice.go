package mixed

import (
	"cmp"
	"fmt"

	"github.com/goir-dev/goir/ir"
)

// A Slice picks elements of an array: along each dimension, a number of them from an offset on, a stride apart.
type Slice struct{ Offsets, Sizes, Strides List }

// A SliceOp is the view of an operation that holds a [Slice].
type SliceOp interface {
	Offsets() ir.Operands
	Sizes() ir.Operands
	Strides() ir.Operands
	StaticOffsets() *ir.DenseArrayAttr
	StaticSizes() *ir.DenseArrayAttr
	StaticStrides() *ir.DenseArrayAttr
}

// SliceOf returns the slice of a valid operation.
func SliceOf(o SliceOp) Slice {
	return Slice{Join(o.StaticOffsets(), o.Offsets()), Join(o.StaticSizes(), o.Sizes()), Join(o.StaticStrides(), o.Strides())}
}

// VerifySlice checks that o, a view of op, has the given number of offsets, and rank sizes and strides.
func VerifySlice(op *ir.Operation, o SliceOp, numOffsets, rank int) error {
	offsets, sizes := o.StaticOffsets().Int64s(), o.StaticSizes().Int64s()
	return cmp.Or(
		Verify(op, "offset", numOffsets, offsets, o.Offsets()),
		Verify(op, "size", rank, sizes, o.Sizes()),
		Verify(op, "stride", rank, o.StaticStrides().Int64s(), o.Strides()),
		VerifyNonNegative(op, "offsets", offsets),
		VerifyNonNegative(op, "sizes", sizes),
	)
}

// CheckBounds returns an error if the constants of s show that it leaves an array of a shape.
func (s Slice) CheckBounds(shape []int64) error {
	for i, bound := range shape {
		offset, size, stride := s.Offsets[i].Static(), s.Sizes[i].Static(), s.Strides[i].Static()
		if bound == ir.Dynamic || offset == ir.Dynamic {
			continue
		}
		if offset >= bound {
			return fmt.Errorf("offset %d is out-of-bounds: %d >= %d", i, offset, bound)
		}
		if last := offset + (size-1)*stride; size != ir.Dynamic && stride != ir.Dynamic && last >= bound {
			return fmt.Errorf("slice along dimension %d runs out-of-bounds: %d >= %d", i, last, bound)
		}
	}
	return nil
}

// IsRankReduction reports whether leaving out some sizes of 1 turns shape into reduced.
func IsRankReduction(shape, reduced []int64) bool {
	for _, size := range shape {
		if len(reduced) > 0 && size == reduced[0] {
			reduced = reduced[1:]
		} else if size != 1 {
			return false
		}
	}
	return len(reduced) == 0
}

// DroppedDims says which sizes of 1 are left out of shape to give reduced, which must be possible. Where there is a choice,
// the earlier ones stay.
func DroppedDims(shape, reduced []int64) []bool {
	dropped := make([]bool, len(shape))
	for i, size := range shape {
		if dropped[i] = len(reduced) == 0 || size != reduced[0]; !dropped[i] {
			reduced = reduced[1:]
		}
	}
	return dropped
}

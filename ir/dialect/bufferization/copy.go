package bufferization

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/strided"
)

// CastOrCopy returns a memref of type t with the elements of buffer: a cast if that is sure to hold, and otherwise a copy,
// aligned to a number of bytes unless that is 0. It builds nothing and returns nil if neither is possible.
func CastOrCopy(b *ir.Builder, loc ir.Location, buffer *ir.Value, t *ir.MemRefType, alignment int64) *ir.Value {
	from := buffer.Type().(*ir.MemRefType)
	switch {
	case from == t:
		return buffer
	case !from.Ranked() && t.Ranked():
		return nil
	case strided.AlwaysCasts(from, t):
		return memref.BuildCast(b, loc, t, buffer).Dest()
	case !t.Ranked() || from.Elem() != t.Elem() || !slices.EqualFunc(from.Shape(), t.Shape(), strided.Compatible):
		return nil
	}
	// An allocation would need operands for what a layout leaves open.
	fresh := t
	if layout, ok := strided.Of(t); ok && (layout.Offset == ir.Dynamic || slices.Contains(layout.Strides, ir.Dynamic)) {
		if fresh = ir.NewMemRefType(t.Shape(), t.Elem(), nil, t.MemorySpace()); !strided.AlwaysCasts(fresh, t) {
			return nil
		}
	}
	var sizes []*ir.Value
	for i, size := range t.Shape() {
		if size == ir.Dynamic {
			dim := arith.BuildConstant(b, loc, ir.NewInteger(b.Context().Index(), int64(i))).Result()
			sizes = append(sizes, memref.BuildDim(b, loc, buffer, dim).Result())
		}
	}
	alloc := memref.BuildAlloc(b, loc, fresh, sizes, nil)
	if alignment != 0 {
		alloc.SetAlignment(alignment)
	}
	memref.BuildCopy(b, loc, buffer, alloc.Memref())
	if fresh != t {
		return memref.BuildCast(b, loc, t, alloc.Memref()).Dest()
	}
	return alloc.Memref()
}

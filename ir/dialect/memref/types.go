package memref

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/reshape"
	"github.com/goir-dev/goir/ir/internal/strided"
)

// compatible reports whether two sizes, strides or offsets may be equal at run time.
func compatible(a, b int64) bool { return a == b || a == ir.Dynamic || b == ir.Dynamic }

// canCast reports whether a cast may turn one type into the other.
func canCast(a, b *ir.MemRefType) bool {
	switch {
	case a.Elem() != b.Elem() || a.MemorySpace() != b.MemorySpace():
		return false
	case !a.Ranked() || !b.Ranked():
		return a.Ranked() || b.Ranked()
	case !slices.EqualFunc(a.Shape(), b.Shape(), compatible):
		return false
	case a.Layout() == b.Layout():
		return true
	}
	from, fromOK := strided.Of(a)
	to, toOK := strided.Of(b)
	return fromOK && toOK && compatible(from.Offset, to.Offset) && slices.EqualFunc(from.Strides, to.Strides, compatible)
}

// withShape returns t with another shape, and no layout.
func withShape(t *ir.MemRefType, shape []int64) *ir.MemRefType {
	return ir.NewMemRefType(shape, t.Elem(), nil, t.MemorySpace())
}

// expandedType returns the type of a strided source once it is expanded to a shape.
func expandedType(source *ir.MemRefType, groups reshape.Groups, shape []int64) *ir.MemRefType {
	if strided.IsIdentity(source) {
		return withShape(source, shape)
	}
	layout, _ := strided.Of(source)
	return layout.Expand(groups, shape).Type(shape, source)
}

// collapsedType returns the type of a source once it is collapsed, or nil if a group is known not to be contiguous.
func collapsedType(source *ir.MemRefType, groups reshape.Groups) *ir.MemRefType {
	shape := groups.Collapse(source.Shape())
	if strided.IsIdentity(source) {
		return withShape(source, shape)
	}
	if layout, ok := strided.Of(source); ok {
		if layout, ok = layout.Collapse(groups, source.Shape(), false); ok {
			return layout.Type(shape, source)
		}
	}
	return nil
}

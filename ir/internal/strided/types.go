package strided

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/reshape"
)

// Compatible reports whether two sizes, strides or offsets may be equal at run time.
func Compatible(a, b int64) bool { return a == b || a == ir.Dynamic || b == ir.Dynamic }

// CanCast reports whether a cast may turn one type into the other.
func CanCast(a, b *ir.MemRefType) bool {
	switch {
	case a.Elem() != b.Elem() || a.MemorySpace() != b.MemorySpace():
		return false
	case !a.Ranked() || !b.Ranked():
		return a.Ranked() || b.Ranked()
	case !slices.EqualFunc(a.Shape(), b.Shape(), Compatible):
		return false
	case a.Layout() == b.Layout():
		return true
	}
	from, fromOK := Of(a)
	to, toOK := Of(b)
	return fromOK && toOK && Compatible(from.Offset, to.Offset) && slices.EqualFunc(from.Strides, to.Strides, Compatible)
}

// AlwaysCasts reports whether a cast from one type to the other is valid, and claims nothing new about the layout.
func AlwaysCasts(a, b *ir.MemRefType) bool {
	if !CanCast(a, b) || !a.Ranked() || !b.Ranked() || a.Layout() == b.Layout() {
		return CanCast(a, b)
	}
	from, _ := Of(a)
	to, _ := Of(b)
	keeps := func(from, to int64) bool { return from != ir.Dynamic || to == ir.Dynamic }
	// Without a layout, even strides that are dynamic follow from the sizes.
	contiguous := b.Layout() != nil || !slices.Contains(to.Strides, ir.Dynamic)
	return contiguous && keeps(from.Offset, to.Offset) && slices.EqualFunc(from.Strides, to.Strides, keeps)
}

// withShape returns t with another shape, and no layout.
func withShape(t *ir.MemRefType, shape []int64) *ir.MemRefType {
	return ir.NewMemRefType(shape, t.Elem(), nil, t.MemorySpace())
}

// Expanded returns the type of a strided source once it is expanded to a shape.
func Expanded(source *ir.MemRefType, groups reshape.Groups, shape []int64) *ir.MemRefType {
	if IsIdentity(source) {
		return withShape(source, shape)
	}
	layout, _ := Of(source)
	return layout.Expand(groups, shape).Type(shape, source)
}

// Collapsed returns the type of a source once it is collapsed, or nil if a group is known not to be contiguous.
func Collapsed(source *ir.MemRefType, groups reshape.Groups) *ir.MemRefType {
	shape := groups.Collapse(source.Shape())
	if IsIdentity(source) {
		return withShape(source, shape)
	}
	if layout, ok := Of(source); ok {
		if layout, ok = layout.Collapse(groups, source.Shape(), false); ok {
			return layout.Type(shape, source)
		}
	}
	return nil
}

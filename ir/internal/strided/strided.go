// Package strided describes where a memref keeps its elements, as an offset and a stride for each dimension, and works out
// the layouts of views. Any of these numbers may be [ir.Dynamic].
package strided

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// A Layout puts the element at some indices at Offset plus the sum of each index times its stride.
type Layout struct {
	Offset int64
	// Strides may belong to an attribute, and must not be changed.
	Strides []int64
}

// Add returns a + b, where either may be dynamic.
func Add(a, b int64) int64 {
	if a == ir.Dynamic || b == ir.Dynamic {
		return ir.Dynamic
	}
	return a + b
}

// Mul returns a * b, where either may be dynamic.
func Mul(a, b int64) int64 {
	if a != 0 && b != 0 && (a == ir.Dynamic || b == ir.Dynamic) {
		return ir.Dynamic
	}
	return a * b
}

// Of returns the layout of a ranked type, and whether it can be given by strides.
func Of(t *ir.MemRefType) (Layout, bool) {
	switch layout := t.Layout().(type) {
	case nil:
		return RowMajor(t.Shape()), t.Ranked()
	case *ir.StridedLayoutAttr:
		return Layout{layout.Offset(), layout.Strides()}, true
	case *ir.AffineMap:
		l := Layout{Strides: make([]int64, layout.NumDims())}
		if len(layout.Results()) == 1 && l.addTerms(layout.Results()[0], 1) {
			return l, true
		}
	}
	return Layout{}, false
}

// addTerms adds e times a factor to the layout. It reports whether e is linear in the dimensions.
func (l *Layout) addTerms(e *ir.AffineExpr, factor int64) bool {
	switch e.Kind() {
	case ir.AffineAdd:
		return l.addTerms(e.LHS(), factor) && l.addTerms(e.RHS(), factor)
	case ir.AffineMul:
		term, scale := e.LHS(), e.RHS()
		if scale.HasDims() {
			term, scale = scale, term
		}
		return !scale.HasDims() && l.addTerms(term, Mul(factor, constantOrDynamic(scale)))
	case ir.AffineDim:
		l.Strides[e.Position()] = Add(l.Strides[e.Position()], factor)
		return true
	case ir.AffineConstant, ir.AffineSymbol:
		l.Offset = Add(l.Offset, Mul(factor, constantOrDynamic(e)))
		return true
	default:
		return false
	}
}

func constantOrDynamic(e *ir.AffineExpr) int64 {
	if n, ok := e.Constant(); ok {
		return n
	}
	return ir.Dynamic
}

// RowMajor returns the layout of a type that names none. As in MLIR, the strides outside an empty dimension are dynamic.
func RowMajor(shape []int64) Layout {
	strides, stride := make([]int64, len(shape)), int64(1)
	for i, size := range slices.Backward(shape) {
		strides[i] = stride
		if stride = Mul(stride, size); size == 0 {
			stride = ir.Dynamic
		}
	}
	return Layout{Strides: strides}
}

// Is reports whether t is a ranked memref type whose layout can be given by strides.
func Is(t ir.Type) bool {
	m, ok := t.(*ir.MemRefType)
	if !ok || m.Layout() == nil {
		return ok && m.Ranked()
	}
	_, ok = Of(m)
	return ok
}

// IsIdentity reports whether t's layout maps indices to themselves. Of the strided ones, only strided<[1]> does.
func IsIdentity(t *ir.MemRefType) bool {
	if l, ok := t.Layout().(*ir.StridedLayoutAttr); ok {
		return l.Offset() == 0 && len(l.Strides()) == 1 && l.Strides()[0] == 1
	}
	return t.Layout() == nil
}

// Equal reports whether two layouts have the same numbers, counting dynamic ones as equal.
func (l Layout) Equal(other Layout) bool {
	return l.Offset == other.Offset && slices.Equal(l.Strides, other.Strides)
}

// Type returns the type with this layout and a shape, and with the elements and memory space of like.
func (l Layout) Type(shape []int64, like *ir.MemRefType) *ir.MemRefType {
	return ir.NewMemRefType(shape, like.Elem(), like.Context().StridedLayout(l.Offset, l.Strides), like.MemorySpace())
}

// Slice returns the layout of the elements that lie steps apart, from the indices in offsets on.
func (l Layout) Slice(offsets, steps []int64) Layout {
	view := Layout{l.Offset, make([]int64, len(l.Strides))}
	for i, stride := range l.Strides {
		view.Offset = Add(view.Offset, Mul(offsets[i], stride))
		view.Strides[i] = Mul(steps[i], stride)
	}
	return view
}

// Expand returns the layout once dimension i is split into those in groups[i], whose sizes shape gives.
func (l Layout) Expand(groups [][]int, shape []int64) Layout {
	strides := slices.Repeat([]int64{1}, len(shape))
	for i, group := range groups {
		stride := l.Strides[i]
		for _, dim := range slices.Backward(group) {
			strides[dim], stride = stride, Mul(stride, shape[dim])
		}
	}
	return Layout{l.Offset, strides}
}

// Collapse returns the layout once each group of dimensions, whose sizes shape gives, is joined into one. It returns false
// if a group is known not to be contiguous or, when strict is set, not known to be.
func (l Layout) Collapse(groups [][]int, shape []int64, strict bool) (Layout, bool) {
	strides := make([]int64, len(groups))
	for i, group := range groups {
		// The stride of a dimension of size 1 means nothing, and one of dynamic size may be such.
		inner := len(group) - 1
		for inner > 0 && shape[group[inner]] == 1 {
			inner--
		}
		if strides[i] = l.Strides[group[inner]]; inner > 0 && shape[group[inner]] == ir.Dynamic {
			strides[i] = ir.Dynamic
		}
		want := strides[i]
		for _, dim := range slices.Backward(group[1:]) {
			want = Mul(want, shape[dim])
			known := want != ir.Dynamic && l.Strides[dim-1] != ir.Dynamic
			if strict && !known || known && shape[dim-1] != 1 && want != l.Strides[dim-1] {
				return Layout{}, false
			}
		}
	}
	return Layout{l.Offset, strides}, true
}

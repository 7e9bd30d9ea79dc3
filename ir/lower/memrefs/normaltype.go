package memrefs

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
	"github.com/goir-dev/goir/ir/internal/strided"
)

// hasLayout reports whether t is a memref type whose layout is not the identity.
func hasLayout(t ir.Type) bool {
	m, ok := t.(*ir.MemRefType)
	return ok && !strided.IsIdentity(m)
}

// layoutMap returns the map from the indices of t to its storage, or nil if that depends on a symbol.
func layoutMap(t *ir.MemRefType) *ir.AffineMap {
	c := t.Context()
	switch l := t.Layout().(type) {
	case *ir.AffineMap:
		used := make([]bool, l.NumDims()+l.NumSymbols())
		for _, e := range l.Results() {
			affineexpr.MarkUsed(used, e, l.NumDims())
		}
		if !slices.Contains(used[l.NumDims():], true) {
			return c.AffineMap(l.NumDims(), 0, l.Results()...)
		}
	case *ir.StridedLayoutAttr:
		if l.Offset() != ir.Dynamic && !slices.Contains(l.Strides(), ir.Dynamic) {
			e := c.AffineConstant(l.Offset())
			for i, stride := range l.Strides() {
				e = e.Add(c.AffineDim(i).Mul(c.AffineConstant(stride)))
			}
			return c.AffineMap(t.Rank(), 0, e)
		}
	}
	return nil
}

// normalType returns the type without a layout that holds what the layout of t reaches, or t if there is none.
func normalType(t ir.Type) ir.Type {
	if !hasLayout(t) {
		return t
	}
	old := t.(*ir.MemRefType)
	m := layoutMap(old)
	if m == nil || old.Rank() == 0 || !ir.HasStaticShape(old) && !isTiling(m) {
		return t
	}
	shape := make([]int64, len(m.Results()))
	for i, e := range m.Results() {
		if usesDynamic(e, old.Shape()) {
			if sizeAlong(e) == nil {
				return t
			}
			shape[i] = ir.Dynamic
			continue
		}
		least, most, ok := bounds(e, old.Shape())
		// Merging like terms tightens the bounds, but taking a mod apart loosens them.
		if from, to, known := bounds(affineexpr.Simplify(e, old.Rank(), 0), old.Shape()); known {
			least, most = max(least, from), min(most, to)
		}
		if !ok || least < 0 {
			return t
		}
		shape[i] = most + 1
	}
	return ir.NewMemRefType(shape, old.Elem(), nil, old.MemorySpace())
}

// usesDynamic reports whether e refers to a dimension of dynamic size.
func usesDynamic(e *ir.AffineExpr, shape []int64) bool {
	used := make([]bool, len(shape))
	affineexpr.MarkUsed(used, e, len(shape))
	for i, size := range shape {
		if used[i] && size == ir.Dynamic {
			return true
		}
	}
	return false
}

// isTiling reports whether m splits some index by a floordiv and a mod of one constant, and uses no such index in another way.
func isTiling(m *ir.AffineMap) (tiles bool) {
	for _, quotient := range m.Results() {
		index, _, ok := quotient.WithConstant(ir.AffineFloorDiv)
		if !ok {
			continue
		}
		remainder := index.Mod(quotient.RHS())
		if index.Kind() != ir.AffineDim || !slices.Contains(m.Results(), remainder) {
			return false
		}
		used := make([]bool, m.NumDims())
		for _, e := range m.Results() {
			if e != quotient && e != remainder {
				affineexpr.MarkUsed(used, e, m.NumDims())
			}
		}
		if tiles = true; used[index.Position()] {
			return false
		}
	}
	return tiles
}

// sizeAlong returns how many values a result of a tiling takes, in terms of the sizes, or nil if that is not known.
func sizeAlong(e *ir.AffineExpr) *ir.AffineExpr {
	if index, tile, ok := e.WithConstant(ir.AffineFloorDiv); ok && tile > 0 {
		return index.CeilDiv(e.RHS())
	}
	if _, tile, ok := e.WithConstant(ir.AffineMod); ok && tile > 0 {
		return e.RHS()
	}
	if e.Kind() == ir.AffineDim {
		return e
	}
	return nil
}

// bounds returns limits of e over the indices of a shape. It fails for what is not affine, and for numbers that could overflow.
func bounds(e *ir.AffineExpr, shape []int64) (least, most int64, ok bool) {
	const limit = math.MaxInt64 / 4
	if n, ok := e.Constant(); ok {
		return n, n, -limit < n && n < limit
	}
	if e.Kind() == ir.AffineDim {
		return 0, max(shape[e.Position()]-1, 0), shape[e.Position()] < limit
	}
	least, most, leftOK := bounds(e.LHS(), shape)
	n, upTo, rightOK := bounds(e.RHS(), shape)
	switch kind := e.Kind(); {
	case !leftOK || !rightOK:
		return 0, 0, false
	case kind == ir.AffineAdd:
		return least + n, most + upTo, -limit < least+n && most+upTo < limit
	case n != upTo || kind != ir.AffineMul && n <= 0:
		return 0, 0, false
	case kind == ir.AffineMul:
		return min(least*n, most*n), max(least*n, most*n), max(-least, most) < limit/max(n, -n, 1)
	case kind == ir.AffineMod:
		return 0, n - affineexpr.GCD(e.LHS().KnownDivisor(), n), true
	default:
		return affineexpr.Divide(kind, least, n), affineexpr.Divide(kind, most, n), true
	}
}

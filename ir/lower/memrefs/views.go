package memrefs

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/reshape"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
)

// A calculator works out layouts, with an affine.apply for each number that is not known.
type calculator struct {
	b   *ir.Builder
	loc ir.Location
}

func (c calculator) symbol(i int) *ir.AffineExpr { return c.b.Context().AffineSymbol(i) }

func (c calculator) apply(e *ir.AffineExpr, symbols ...mixed.Index) mixed.Index {
	return indexmath.Apply(c.b, c.loc, e, 0, symbols...)
}

func (c calculator) product(factors ...mixed.Index) mixed.Index {
	e := c.b.Context().AffineConstant(1)
	for i := range factors {
		e = e.Mul(c.symbol(i))
	}
	return c.apply(e, factors...)
}

// scaled returns symbol 0 times one number, floordiv another.
func (c calculator) scaled(times, over int64) *ir.AffineExpr {
	ctx := c.b.Context()
	return c.symbol(0).Mul(ctx.AffineConstant(times)).FloorDiv(ctx.AffineConstant(over))
}

// extract returns the buffer and the layout of a strided memref, with constants for what its type gives.
func (c calculator) extract(source *ir.Value) (*ir.Value, layout) {
	o, t := memref.BuildExtractStridedMetadata(c.b, c.loc, source), typeOf(source)
	known, _ := strided.Of(t)
	offset, sizes, strides := indexmath.Of(o.Offset()), indexmath.Of(o.Sizes().Values()...), indexmath.Of(o.Strides().Values()...)
	offset.Refine(known.Offset)
	sizes.Refine(t.Shape()...)
	strides.Refine(known.Strides...)
	return o.BaseBuffer(), layout{offset[0], sizes, strides}
}

// rowMajor returns the layout of an array without gaps.
func (c calculator) rowMajor(sizes mixed.List) layout {
	strides := make(mixed.List, len(sizes))
	for i := range slices.Backward(sizes) {
		strides[i] = c.product(sizes[i+1:]...)
	}
	return layout{sizes: sizes, strides: strides}
}

// view returns the buffer and the layout of a subview, an expand_shape or a collapse_shape. For any other operation, or one
// that cannot be expanded, it builds nothing and returns nil.
func (c calculator) view(op *ir.Operation) (*ir.Value, layout) {
	kind := memref.KindOf(op)
	if kind != memref.KindSubView && kind != memref.KindExpandShape && kind != memref.KindCollapseShape ||
		!strided.Is(op.Operand(0).Type()) || !strided.Is(op.Result(0).Type()) {
		return nil, layout{}
	}
	if kind == memref.KindSubView {
		return c.slice(memref.SubViewOp{Operation: op})
	}
	base, source := c.extract(op.Operand(0))
	if kind == memref.KindExpandShape {
		return base, c.expand(memref.ExpandShapeOp{Operation: op}, source)
	}
	return base, c.collapse(memref.CollapseShapeOp{Operation: op}, source)
}

// droppedBy says which dimensions a subview leaves out, and whether its type tells.
func droppedBy(o memref.SubViewOp) ([]bool, bool) {
	return strided.Dropped(typeOf(o.Source()), typeOf(o.Result()), o.StaticSizes().Int64s(), o.StaticStrides().Int64s())
}

func (c calculator) slice(o memref.SubViewOp) (*ir.Value, layout) {
	dropped, ok := droppedBy(o)
	if !ok {
		return nil, layout{}
	}
	base, source := c.extract(o.Source())
	s := mixed.SliceOf(o)
	strides := make(mixed.List, len(source.strides))
	offset, terms := c.symbol(0), mixed.List{source.offset}
	for i, stride := range source.strides {
		strides[i] = c.product(s.Strides[i], stride)
		offset = offset.Add(c.symbol(len(terms)).Mul(c.symbol(len(terms) + 1)))
		terms = append(terms, s.Offsets[i], stride)
	}
	return base, layout{c.apply(offset, terms...), strided.Without(s.Sizes, dropped), strided.Without(strides, dropped)}
}

func (c calculator) expand(o memref.ExpandShapeOp, source layout) layout {
	shape := typeOf(o.Result()).Shape()
	l := layout{source.offset, mixed.Join(o.StaticOutputShape(), o.OutputShape()), slices.Repeat(mixed.List{constant(1)}, len(shape))}
	l.sizes.Refine(shape...)
	groups := reshape.GroupsOf(o.Reassociation())
	for i, group := range groups {
		static, sizes, strides := groups.Sizes(i, shape), l.sizes[group[0]:][:len(group)], l.strides[group[0]:]
		// A lone dynamic size follows from that of the source, and MLIR then ignores the operand.
		open := -1
		if mixed.CountDynamic(static) == 1 && !slices.Contains(static, 0) {
			open = slices.Index(static, ir.Dynamic)
			sizes[open] = c.apply(c.scaled(1, staticProduct(static)), source.sizes[i])
		}
		for j := range group {
			if j < open {
				step := c.scaled(staticProduct(static[j+1:]), staticProduct(static))
				strides[j] = c.apply(step.Mul(c.symbol(1)), source.sizes[i], source.strides[i])
			} else {
				strides[j] = c.product(slices.Concat(sizes[j+1:], source.strides[i:i+1])...)
			}
		}
	}
	return l
}

// staticProduct multiplies the sizes that are not dynamic.
func staticProduct(sizes []int64) int64 {
	n := int64(1)
	for _, size := range sizes {
		if size != ir.Dynamic {
			n *= size
		}
	}
	return n
}

func (c calculator) collapse(o memref.CollapseShapeOp, source layout) layout {
	l := layout{offset: source.offset}
	result, _ := strided.Of(typeOf(o.Result()))
	for i, group := range reshape.GroupsOf(o.Reassociation()) {
		size, inner := c.product(source.sizes[group[0]:][:len(group)]...), -1
		for _, dim := range group {
			if source.sizes[dim] != constant(1) {
				inner = dim
			}
		}
		// The stride of a dimension of size 1 means nothing, so any that fits the type will do.
		stride, strides := constant(result.Strides[i]), source.strides[group[0]:][:len(group)]
		if inner >= 0 {
			stride = source.strides[inner]
		} else if stride.Const == ir.Dynamic {
			stride = strides[max(0, slices.Index(strides.Static(), ir.Dynamic))]
		}
		l.sizes, l.strides = append(l.sizes, size), append(l.strides, stride)
	}
	return l
}

package memrefs

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/reshape"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// FoldAliases returns the pass that makes loads, stores and subviews of a subview, expand_shape or collapse_shape use its source.
func FoldAliases() *pass.Pass {
	return &pass.Pass{
		Name: "fold-memref-alias-ops", Title: "FoldMemRefAliasOpsPass", Summary: "make accesses go past the views of a memref",
		Dialects: []*ir.Dialect{affine.Dialect, arith.Dialect},
		Run: emit.Greedily(
			accessPattern[memref.LoadOp](0), accessPattern[memref.StoreOp](1),
			accessPattern[vector.LoadOp](0), accessPattern[vector.StoreOp](1),
			accessPattern[vector.MaskedLoadOp](0), accessPattern[vector.MaskedStoreOp](0),
			transferPattern[vector.TransferReadOp](0), transferPattern[vector.TransferWriteOp](1),
			rewrite.Pattern{Root: "memref.subview", Rewrite: subViewOfSubView},
			rewrite.Pattern{Root: "memref.extract_strided_metadata", Rewrite: metadataOfType},
		),
	}
}

// An access is the view of an operation that subscripts a memref.
type access interface {
	~struct{ Operation *ir.Operation }
	OpName() string
	Indices() ir.Operands
	SetIndices([]*ir.Value)
}

// A transfer is the view of a vector.transfer_read or transfer_write.
type transfer interface {
	access
	InBounds() []ir.Attribute
	PermutationMap() *ir.AffineMap
	SetPermutationMap(*ir.AffineMap)
}

// accessPattern returns the pattern for a load or a store, whose memref is the operand with some number.
func accessPattern[A access](operand int) rewrite.Pattern {
	return rewrite.Pattern{Root: A{}.OpName(), Rewrite: func(r *rewrite.Rewriter, op *ir.Operation) bool {
		o, view := A{Operation: op}, op.Operand(operand).DefiningOp()
		isVector := op.Info().DialectName() == vector.Dialect.Name
		if view == nil || isVector && !keepsLanes(view, vectorRank(op)) {
			return false
		}
		indices, ok := calculator{r.Builder, op.Loc()}.sourceIndices(view, o.Indices().Values(), !isVector)
		if ok {
			o.SetIndices(indices)
			r.SetOperand(op, operand, view.Operand(0))
		}
		return ok
	}}
}

// vectorRank returns the rank of the vector that op loads or stores, which is that of its mask too.
func vectorRank(op *ir.Operation) int {
	types := slices.Concat(op.Results().Types(), op.Operands().Types())
	return types[slices.IndexFunc(types, func(t ir.Type) bool { return ir.Is[*ir.VectorType](t) })].(*ir.VectorType).Rank()
}

// keepsLanes reports whether a vector of some rank covers the same elements in a view and in its source.
func keepsLanes(view *ir.Operation, rank int) bool {
	switch kind := memref.KindOf(view); {
	case kind != memref.KindSubView && kind != memref.KindExpandShape && kind != memref.KindCollapseShape:
		return false
	case rank <= 1:
		return hasAdjacentLanes(typeOf(view.Operand(0)))
	case kind != memref.KindSubView:
		return false
	}
	o := memref.SubViewOp{Operation: view}
	dropped, ok := droppedBy(o)
	first := max(len(dropped)-rank, 0)
	return ok && !slices.Contains(dropped[first:], true) && mixed.SliceOf(o).Strides[first:].AllAre(1)
}

// hasAdjacentLanes reports whether the elements along the last dimension of t, if it has one, lie side by side.
func hasAdjacentLanes(t *ir.MemRefType) bool {
	l, ok := strided.Of(t)
	return ok && (len(l.Strides) == 0 || l.Strides[len(l.Strides)-1] == 1)
}

// transferPattern is [accessPattern] for a transfer. The bounds of the source are others, so it must be within those of the view.
func transferPattern[T transfer](operand int) rewrite.Pattern {
	return rewrite.Pattern{Root: T{}.OpName(), Rewrite: func(r *rewrite.Rewriter, op *ir.Operation) bool {
		o, c := T{Operation: op}, op.Context()
		view := memref.SubViewOp{Operation: op.Operand(operand).DefiningOp()}
		if memref.KindOf(view.Operation) != memref.KindSubView || slices.Contains(o.InBounds(), ir.Attribute(c.Bool(false))) {
			return false
		}
		dropped, ok := droppedBy(view)
		if !ok || !mixed.SliceOf(view).Strides.AllAre(1) {
			return false
		}
		var kept affineexpr.Substitution
		for _, dim := range keptDims(dropped) {
			kept.Dims = append(kept.Dims, c.AffineDim(dim))
		}
		lanes := slices.Clone(o.PermutationMap().Results())
		kept.ApplyAll(lanes)
		o.SetPermutationMap(c.AffineMap(len(dropped), 0, lanes...))
		if vector.KindOf(op.Parent()) == vector.KindMask {
			r.Before(op.Parent()) // It holds nothing but the transfer.
		}
		indices, _ := calculator{r.Builder, op.Loc()}.sourceIndices(view.Operation, o.Indices().Values(), true)
		o.SetIndices(indices)
		r.SetOperand(op, operand, view.Source())
		return true
	}}
}

func subViewOfSubView(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := memref.SubViewOp{Operation: op.Operand(0).DefiningOp()}
	if memref.KindOf(inner.Operation) != memref.KindSubView {
		return false
	}
	s, outer := mixed.SliceOf(inner), mixed.SliceOf(memref.SubViewOp{Operation: op})
	dropped, ok := droppedBy(inner)
	// A stride that is a constant only at second sight is dynamic in the type of the result.
	if !ok || slices.ContainsFunc(slices.Concat(s.Strides, outer.Strides), func(x mixed.Index) bool { return x != constant(1) }) {
		return false
	}
	c := calculator{r.Builder, op.Loc()}
	for i, dim := range keptDims(dropped) {
		offset := c.sliceIndex(s, dim, outer.Offsets[i])
		if s.Offsets[dim].Value != nil || outer.Offsets[i].Value != nil {
			offset = mixed.Index{Value: indexmath.Value(r.Builder, op.Loc(), offset)}
		}
		s.Offsets[dim], s.Sizes[dim] = offset, outer.Sizes[i]
	}
	r.ReplaceOp(op, subView(r.Builder, op.Loc(), op.Result(0).Type(), inner.Source(), s))
	return true
}

// sourceIndices returns where the source of a view has the element at some indices. If it cannot tell, it builds nothing.
func (c calculator) sourceIndices(view *ir.Operation, indices []*ir.Value, inBounds bool) ([]*ir.Value, bool) {
	switch memref.KindOf(view) {
	case memref.KindSubView:
		o := memref.SubViewOp{Operation: view}
		if dropped, ok := droppedBy(o); ok {
			return c.sliceIndices(mixed.SliceOf(o), dropped, indices), true
		}
	case memref.KindExpandShape:
		return c.joinIndices(memref.ExpandShapeOp{Operation: view}, indices, inBounds), true
	case memref.KindCollapseShape:
		if strided.Is(view.Operand(0).Type()) {
			return c.splitIndices(memref.CollapseShapeOp{Operation: view}, indices), true
		}
	}
	return nil, false
}

func keptDims(dropped []bool) (kept []int) {
	for dim, gone := range dropped {
		if !gone {
			kept = append(kept, dim)
		}
	}
	return kept
}

func (c calculator) sliceIndex(s mixed.Slice, dim int, index mixed.Index) mixed.Index {
	return c.apply(c.symbol(0).Add(c.symbol(1).Mul(c.symbol(2))), s.Offsets[dim], index, s.Strides[dim])
}

func (c calculator) sliceIndices(s mixed.Slice, dropped []bool, indices []*ir.Value) (source []*ir.Value) {
	for dim, index := range s.Offsets {
		if !dropped[dim] {
			index, indices = c.sliceIndex(s, dim, mixed.Index{Value: indices[0]}), indices[1:]
		}
		source = append(source, indexmath.Value(c.b, c.loc, index))
	}
	return source
}

func (c calculator) joinIndices(o memref.ExpandShapeOp, indices []*ir.Value, inBounds bool) (source []*ir.Value) {
	sizes := mixed.Join(o.StaticOutputShape(), o.OutputShape())
	for _, group := range reshape.GroupsOf(o.Reassociation()) {
		index := indices[group[0]]
		if len(group) > 1 {
			static, dynamic := sizes[group[0]:][:len(group)].Split(c.b.Context())
			joined := affine.BuildLinearizeIndex(c.b, c.loc, indices[group[0]:][:len(group)], dynamic, static)
			joined.SetDisjoint(inBounds)
			index = joined.Operation.Result(0)
		}
		source = append(source, index)
	}
	return source
}

func (c calculator) splitIndices(o memref.CollapseShapeOp, indices []*ir.Value) (source []*ir.Value) {
	if len(indices) == 0 {
		return indexmath.Values(c.b, c.loc, make(mixed.List, typeOf(o.Src()).Rank()))
	}
	_, l := c.extract(o.Src())
	for i, group := range reshape.GroupsOf(o.Reassociation()) {
		sizes := l.sizes[group[0]:][:len(group)]
		switch {
		case len(group) == 1:
			source = append(source, indices[i])
		case slices.Contains(sizes, constant(0)): // There is no element to find, and a basis must be positive.
			source = append(source, slices.Repeat(indices[i:i+1], len(group))...)
		default:
			static, dynamic := sizes.Split(c.b.Context())
			types := slices.Repeat([]ir.Type{c.b.Context().Index()}, len(group))
			source = append(source, affine.BuildDelinearizeIndex(c.b, c.loc, types, indices[i], dynamic, static).Operation.Results().Values()...)
		}
	}
	return source
}

package structured

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
	"github.com/goir-dev/goir/ir/rewrite"
)

// decomposePad replaces a tensor.pad with the insertion of its source into a tensor that is all padding. It leaves one
// that is known to cut its source off, which an insertion cannot.
func decomposePad(r *rewrite.Rewriter, op *ir.Operation) bool {
	if tensor.KindOf(op) != tensor.KindPad {
		return false
	}
	o := tensor.PadOp{Operation: op}
	source, t := o.Source(), o.Result().Type()
	low, high := mixed.Join(o.StaticLow(), o.Low()), mixed.Join(o.StaticHigh(), o.High())
	low.FoldNonNegative()
	high.Fold()
	unit := slices.Repeat(mixed.List{{Const: 1}}, len(low))
	middle := mixed.Slice{Offsets: low, Sizes: make(mixed.List, len(low)), Strides: unit}
	for dim, size := range shapeOf(source) {
		middle.Sizes[dim].Const = size
	}
	if slices.ContainsFunc(low, func(x mixed.Index) bool { return x.Const < 0 }) || middle.CheckBounds(shapeOf(o.Result())) != nil {
		return false
	}
	e := expand(r, op)
	sizes := dynamicSizes(shapeOf(o.Result()), func(dim int) *ir.Value {
		size := r.ValueOrFold(e.size(source, dim))
		for _, amount := range []mixed.Index{low[dim], high[dim]} {
			size = r.ValueOrFold(e.Arith.Add(size, indexmath.Value(e.B, e.Loc, amount)))
		}
		return size
	})
	whole := tensor.BuildEmpty(e.B, e.Loc, t, sizes).Operation
	if filler := o.PaddingValue(); filler != nil {
		if filler.Block() == o.Region().Entry() {
			filler = r.Clone(filler.DefiningOp(), new(ir.Mapping)).Result(0)
		}
		whole = linalg.BuildFill(e.B, e.Loc, []ir.Type{t}, []*ir.Value{filler}, whole.Results().Values()).Operation
		_ = linalg.Structured{Operation: whole}.BuildBody(e.B) // It fails only for other numbers of operands.
	} else {
		whole = tensor.BuildGenerate(e.B, e.Loc, t, sizes).Operation
		r.InlineRegion(o.Region(), whole.Region(0), nil)
	}
	for dim, size := range shapeOf(source) {
		if size == ir.Dynamic {
			middle.Sizes[dim].Value = r.ValueOrFold(e.size(source, dim))
		}
	}
	c := op.Context()
	r.ReplaceOpWith(op, tensor.BuildInsertSlice(e.B, e.Loc, source, whole.Result(0), low.Values(), middle.Sizes.Values(), nil,
		c.I64Array(low.Static()...), c.I64Array(shapeOf(source)...), c.I64Array(unit.Static()...)).Operation)
	return true
}

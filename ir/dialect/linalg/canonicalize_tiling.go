package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

func tilingPatterns(k Kind) []rewrite.Func {
	if k == KindPack {
		return []rewrite.Func{tilingOfCasts, packOfFill, undoTiling, dropUnusedPadding, inferUntiledSizes}
	}
	return []rewrite.Func{tilingOfCasts, undoTiling, unpackIntoInit, sliceOfUnpack, inferUntiledSizes}
}

// tilingOfCasts folds the casts of the operands, which may make tiles static.
func tilingOfCasts(r *rewrite.Rewriter, op *ir.Operation) bool {
	if !tensorcast.Absorb(r, op) {
		return false
	}
	t := tilingOf(op)
	tiles := t.tiles()
	tiles.Refine(shapeOf(t.packed)[len(t.order):]...)
	static, dynamic := tiles.Split(r.Context())
	if KindOf(op) == KindPack {
		PackOp{op}.SetStaticInnerTiles(static)
		PackOp{op}.SetInnerTiles(dynamic)
	} else {
		UnPackOp{op}.SetStaticInnerTiles(static)
		UnPackOp{op}.SetInnerTiles(dynamic)
	}
	return true
}

// undoTiling removes a pack of an unpack, or an unpack of a pack, that restores the source.
func undoTiling(r *rewrite.Rewriter, op *ir.Operation) bool {
	opposite := KindPack
	if KindOf(op) == KindPack {
		opposite = KindUnPack
	}
	first := producer(op, 0, opposite)
	if first == nil || first.Operand(0).Type() != op.Result(0).Type() {
		return false
	}
	a, b := tilingOf(first), tilingOf(op)
	if a.padding != nil || b.padding != nil || !slices.Equal(a.order, b.order) || !slices.Equal(a.tiled, b.tiled) ||
		!slices.Equal(a.tiles().Folded(), b.tiles().Folded()) {
		return false
	}
	r.ReplaceOp(op, first.Operand(0))
	return true
}

func dropUnusedPadding(r *rewrite.Rewriter, op *ir.Operation) bool {
	t := tilingOf(op)
	if t.padding == nil || slices.Contains(shapeOf(t.plain), ir.Dynamic) || slices.Contains(t.static, ir.Dynamic) || t.hasPartialTile() {
		return false
	}
	PackOp{op}.SetPaddingValue(nil)
	r.Modified(op)
	return true
}

// inferUntiledSizes makes a dimension without a tile static on both sides if it is on one.
func inferUntiledSizes(r *rewrite.Rewriter, op *ir.Operation) bool {
	t := tilingOf(op)
	plain, packed := slices.Clone(shapeOf(t.plain)), slices.Clone(shapeOf(t.packed))
	for outer, dim := range t.order {
		switch {
		case slices.Contains(t.tiled, dim):
		case plain[dim] == ir.Dynamic:
			plain[dim] = packed[outer]
		case packed[outer] == ir.Dynamic:
			packed[outer] = plain[dim]
		}
	}
	if slices.Equal(plain, shapeOf(t.plain)) && slices.Equal(packed, shapeOf(t.packed)) {
		return false
	}
	shapes := [][]int64{plain, packed}
	if KindOf(op) == KindUnPack {
		slices.Reverse(shapes)
	}
	for i, shape := range shapes {
		refineOperand(r, op, i, withShape(op.Operand(i), shape))
	}
	tensorcast.Refine(r, op.Result(0), op.Operand(1).Type())
	return true
}

// unpackIntoInit skips an update of the destination, all of which is overwritten.
func unpackIntoInit(r *rewrite.Rewriter, op *ir.Operation) bool {
	dest := op.Operand(1)
	update := dest.DefiningOp()
	if update == nil || !followsOperands(update) || rewrite.HooksOf(update).Destinations == nil {
		return false
	}
	init := rewrite.HooksOf(update).Destinations(update).At(dest.Index())
	if init.Type() != dest.Type() {
		return false
	}
	r.SetOperand(op, 1, init)
	return true
}

// sliceOfUnpack slices the destination instead of the result, if the slice cuts off only a part of the last tiles.
func sliceOfUnpack(r *rewrite.Rewriter, op *ir.Operation) bool {
	result := op.Result(0)
	var user *ir.Operation
	for use := range result.Uses() {
		user = use.Owner()
		break
	}
	if !result.HasOneUse() || tensor.KindOf(user) != tensor.KindExtractSlice {
		return false
	}
	t, slice, shape := tilingOf(op), mixed.SliceOf(tensor.ExtractSliceOp{Operation: user}), shapeOf(user.Result(0))
	if len(shape) != len(t.order) || !slice.Offsets.AllAre(0) || !slice.Strides.AllAre(1) || slice.NumValues() > 0 {
		return false
	}
	for dim, size := range shape {
		tile := int64(1)
		if i := slices.Index(t.tiled, int64(dim)); i >= 0 {
			tile = t.static[i]
		}
		if tile <= 0 || t.outerSize(int64(dim)) != affineexpr.Divide(ir.AffineCeilDiv, size, tile) {
			return false
		}
	}
	var m ir.Mapping
	m.MapValue(result, t.plain)
	dest := r.Clone(user, &m).Result(0)
	r.SetOperand(op, 1, dest)
	result.SetType(dest.Type())
	r.ReplaceOp(user, result)
	return true
}

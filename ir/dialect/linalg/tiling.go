package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
	"github.com/goir-dev/goir/ir/internal/mixed"
)

// A tiling is what linalg.pack and linalg.unpack have in common.
type tiling struct {
	plain, packed *ir.Value
	// padding is nil if there is none.
	padding *ir.Value
	// order says which plain dimension each outer packed one is, and tiled which each inner one is.
	order, tiled []int64
	static       []int64
	dynamic      ir.Operands
}

func tilingOf(op *ir.Operation) (t tiling) {
	if KindOf(op) == KindPack {
		o := PackOp{op}
		t = tiling{
			o.Source(), o.Dest(), o.PaddingValue(),
			o.OuterDimsPerm().Int64s(), o.InnerDimsPos().Int64s(), o.StaticInnerTiles().Int64s(), o.InnerTiles(),
		}
	} else {
		o := UnPackOp{op}
		t = tiling{
			o.Dest(), o.Source(), nil,
			o.OuterDimsPerm().Int64s(), o.InnerDimsPos().Int64s(), o.StaticInnerTiles().Int64s(), o.InnerTiles(),
		}
	}
	if len(t.order) == 0 {
		t.order = dimensions(len(shapeOf(t.plain)))
	}
	return t
}

func (t tiling) tiles() mixed.List { return mixed.JoinShape(t.static, t.dynamic) }

// outerSize returns the size of the outer packed dimension for a plain one.
func (t tiling) outerSize(dim int64) int64 { return shapeOf(t.packed)[slices.Index(t.order, dim)] }

// packedShape returns the shape that follows from the plain one and the static tiles.
func (t tiling) packedShape() []int64 {
	outer := slices.Clone(shapeOf(t.plain))
	for i, dim := range t.tiled {
		if outer[dim] == ir.Dynamic || t.static[i] == ir.Dynamic {
			outer[dim] = ir.Dynamic
		} else {
			outer[dim] = affineexpr.Divide(ir.AffineCeilDiv, outer[dim], t.static[i])
		}
	}
	return append(permute(outer, t.order), t.static...)
}

// hasPartialTile reports whether a tile is known not to divide its dimension.
func (t tiling) hasPartialTile() bool {
	for i, tile := range t.tiles() {
		size := shapeOf(t.plain)[t.tiled[i]]
		divisor, known := tile.Known()
		if !known {
			divisor = t.outerSize(t.tiled[i])
		}
		if size != ir.Dynamic && divisor > 0 && size%divisor != 0 {
			return true
		}
	}
	return false
}

func verifyTiling(op *ir.Operation) error {
	t := tilingOf(op)
	if err := mixed.Verify(op, "tile", len(t.tiled), t.static, t.dynamic); err != nil {
		return err
	}
	plain, packed := shapeOf(t.plain), shapeOf(t.packed)
	switch {
	case slices.ContainsFunc(t.tiles(), func(tile mixed.Index) bool { n, known := tile.Known(); return known && n == 0 }):
		return op.PlainErrorf("invalid zero tile factor")
	case !areDimensions(t.tiled, len(plain)):
		return op.PlainErrorf("invalid inner_dims_pos vector")
	case !areDimensions(t.order, len(plain)) || len(t.order) != len(plain):
		return op.PlainErrorf("outer_dims_perm must be a permutation or empty")
	case len(packed) != len(plain)+len(t.tiled):
		return op.PlainErrorf("the packed rank must be %d, but is %d", len(plain)+len(t.tiled), len(packed))
	case !slices.Equal(packed[len(plain):], t.static):
		return op.PlainErrorf("the inner tiles do not match the last dimensions of the packed type")
	case !compatible(packed, t.packedShape()):
		return op.PlainErrorf("'%s' is not the packed form of '%s'", t.packed.Type(), t.plain.Type())
	case t.padding != nil && t.padding.Type() != elemOf(t.plain):
		return op.Errorf("expected padding_value has '%s' but got: '%s'", elemOf(t.plain), t.padding.Type())
	case t.padding == nil && KindOf(op) == KindPack && t.hasPartialTile():
		return op.Errorf("has a partial tile, and so needs a padding_value")
	}
	return nil
}

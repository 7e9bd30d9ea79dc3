package vectorprep

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// lowerTransfer turns the bounds of a transfer of one dimension into a mask, and then the transfer into a load or a store.
func lowerTransfer(b vecbuild.Builder, op *ir.Operation) bool {
	t := vecbuild.TransferOf(op)
	if t.Type.Rank() > 1 {
		return false
	}
	if len(t.Dims) == 1 && t.MayOverrun(0) {
		room := arith.BuildSubI(b.Builder, b.Loc, b.Dim(t.Base, t.Dims[0]), t.Indices[t.Dims[0]]).Result()
		t.Mask, t.InBounds[0] = b.And(b.CreateMask(t.Type, room), t.Mask), true
		return b.Finish(op, b.Transfer(t))
	}
	accessed := t.Type
	if slices.Contains(t.Dims, -1) {
		accessed = vecbuild.Fixed(t.Type.Elem(), 1)
	}
	matches := t.SameElements() || ir.ElemOrSelf(t.Base.Type()) == accessed
	if !matches || !t.IsMinor() || !t.HasUnitStride() || t.Mask != nil && accessed.Rank() == 0 {
		return false
	}
	var loaded *ir.Value
	switch {
	case !t.IsRead() && t.Mask == nil:
		vector.BuildStore(b.Builder, b.Loc, t.Stored, t.Base, t.Indices)
	case !t.IsRead():
		vector.BuildMaskedStore(b.Builder, b.Loc, t.Base, t.Indices, t.Mask, t.Stored)
	case t.Mask == nil:
		loaded = vector.BuildLoad(b.Builder, b.Loc, accessed, t.Base, t.Indices).Result()
	default:
		loaded = vector.BuildMaskedLoad(b.Builder, b.Loc, accessed, t.Base, t.Indices, t.Mask, b.Broadcast(t.Padding, accessed)).Result()
	}
	if accessed != t.Type {
		loaded = b.Broadcast(loaded, t.Type)
	}
	return b.Finish(op, loaded)
}

// transferElement lowers a transfer of just one element of a memref, for which strides do not matter.
func transferElement(b vecbuild.Builder, op *ir.Operation) bool {
	t := vecbuild.TransferOf(op)
	whole := ir.ElemOrSelf(t.Base.Type()) == t.Type
	switch {
	case len(t.Dims) > 0 || t.OnTensor() || t.Mask != nil || !whole && !t.SameElements():
		return false
	case t.IsRead():
		loaded := memref.BuildLoad(b.Builder, b.Loc, t.Base, t.Indices).Result()
		if !whole {
			loaded = b.Broadcast(loaded, t.Type)
		}
		return b.Finish(op, loaded)
	case !whole:
		t.Stored = b.Extract(t.Stored)
	}
	memref.BuildStore(b.Builder, b.Loc, t.Stored, t.Base, t.Indices)
	return b.Finish(op, nil)
}

// Package memrefs holds the passes that rewrite operations and layouts of memrefs into the few that are lowered to LLVM.
package memrefs

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Passes returns the passes of this package, for a [pass.Registry].
func Passes() []pass.Factory {
	return []pass.Factory{
		Expand,
		func() *pass.Pass { return ExpandRealloc(ReallocOptions{}) },
		ExpandStridedMetadata,
		FoldAliases,
		Normalize,
	}
}

// forEach applies a rewrite once to each operation of a kind within that of a pass.
func forEach(s *pass.State, kind memref.Kind, f rewrite.Func) {
	r, changed := rewrite.NewRewriter(s.Op().Context(), nil), false
	for op := range s.Op().PostOrder() {
		if memref.KindOf(op) == kind && op != s.Op() {
			r.Before(op)
			changed = f(r, op) || changed
		}
	}
	if !changed {
		s.Unchanged()
	}
}

func typeOf(v *ir.Value) *ir.MemRefType { return v.Type().(*ir.MemRefType) }

func constant(n int64) mixed.Index { return mixed.Index{Const: n} }

// A layout places elements in a buffer.
type layout struct {
	offset         mixed.Index
	sizes, strides mixed.List
}

// reinterpret builds a view of type t, with a layout, of the buffer of source.
func reinterpret(b *ir.Builder, loc ir.Location, t ir.Type, source *ir.Value, l layout) *ir.Value {
	staticOffsets, offsets := mixed.List{l.offset}.Split(b.Context())
	staticSizes, sizes := l.sizes.Split(b.Context())
	staticStrides, strides := l.strides.Split(b.Context())
	return memref.BuildReinterpretCast(b, loc, t, source, offsets, sizes, strides, staticOffsets, staticSizes, staticStrides).Result()
}

// subView builds a slice of source that has type t.
func subView(b *ir.Builder, loc ir.Location, t ir.Type, source *ir.Value, s mixed.Slice) *ir.Value {
	staticOffsets, offsets := s.Offsets.Split(b.Context())
	staticSizes, sizes := s.Sizes.Split(b.Context())
	staticStrides, strides := s.Strides.Split(b.Context())
	return memref.BuildSubView(b, loc, t, source, offsets, sizes, strides, staticOffsets, staticSizes, staticStrides).Result()
}

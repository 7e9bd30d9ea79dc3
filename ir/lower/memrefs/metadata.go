package memrefs

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// ExpandStridedMetadata returns the pass that turns memref.subview, expand_shape and collapse_shape into reinterpret_cast, with
// affine.apply for their offsets, sizes and strides.
func ExpandStridedMetadata() *pass.Pass {
	return &pass.Pass{
		Name: "expand-strided-metadata", Title: "ExpandStridedMetadataPass",
		Summary:  "spell out the offsets, sizes and strides of memref views",
		Dialects: []*ir.Dialect{affine.Dialect, arith.Dialect},
		Run: emit.Greedily(
			rewrite.Pattern{Root: "memref.subview", Rewrite: expandView},
			rewrite.Pattern{Root: "memref.expand_shape", Rewrite: expandView},
			rewrite.Pattern{Root: "memref.collapse_shape", Rewrite: expandView},
			rewrite.Pattern{Root: "memref.extract_strided_metadata", Rewrite: metadataOfType},
			rewrite.Pattern{Root: "memref.extract_strided_metadata", Rewrite: metadataOfDefinition},
			rewrite.Pattern{Root: "memref.extract_aligned_pointer_as_index", Rewrite: pointerOfView},
		),
	}
}

func expandView(r *rewrite.Rewriter, op *ir.Operation) bool {
	// The cast must spell each constant of its type, also those that follow from no arithmetic. It has no negative offset.
	t := typeOf(op.Result(0))
	known, _ := strided.Of(t)
	if known.Offset < 0 && known.Offset != ir.Dynamic {
		return false
	}
	base, l := calculator{r.Builder, op.Loc()}.view(op)
	if base == nil {
		return false
	}
	l.sizes.Refine(t.Shape()...)
	l.strides.Refine(known.Strides...)
	if known.Offset != ir.Dynamic {
		l.offset = constant(known.Offset)
	} else if l.offset.Const < 0 { // It may be in code that never runs, but as an attribute it is invalid.
		l.offset = mixed.Index{Value: indexmath.Value(r.Builder, op.Loc(), l.offset)}
	}
	r.ReplaceOp(op, reinterpret(r.Builder, op.Loc(), t, base, l))
	return true
}

func pointerOfView(r *rewrite.Rewriter, op *ir.Operation) bool {
	view := op.Operand(0).DefiningOp()
	if kind := memref.KindOf(view); kind != memref.KindSubView && kind != memref.KindReinterpretCast {
		return false
	}
	r.SetOperand(op, 0, view.Operand(0))
	return true
}

// metadataOfType replaces the results of an extract_strided_metadata that are known, which MLIR does in folding it.
func metadataOfType(r *rewrite.Rewriter, op *ir.Operation) bool {
	for _, simplify := range rewrite.HooksOf(op).Canonicalize {
		if simplify(r, op) {
			r.Modified(op) // What is left of it comes next, before its source is rewritten.
			return true
		}
	}
	return false
}

// metadataOfDefinition answers an extract_strided_metadata from the operation that gives its source.
func metadataOfDefinition(r *rewrite.Rewriter, op *ir.Operation) bool {
	def := op.Operand(0).DefiningOp()
	c := calculator{r.Builder, op.Loc()}
	var base *ir.Value
	var l layout
	switch memref.KindOf(def) {
	case memref.KindAlloc, memref.KindAlloca, memref.KindGetGlobal:
		return metadataOfAllocation(r, op, def)
	case memref.KindMemorySpaceCast:
		metadata := memref.BuildExtractStridedMetadata(r.Builder, op.Loc(), def.Operand(0)).Operation.Results().Values()
		if op.Result(0).HasUses() {
			metadata[0] = memref.BuildMemorySpaceCast(r.Builder, op.Loc(), op.Result(0).Type(), metadata[0]).Dest()
		}
		r.ReplaceOp(op, metadata...)
		return true
	case memref.KindAssumeAlignment:
		r.SetOperand(op, 0, def.Operand(0))
		return true
	case memref.KindExtractStridedMetadata:
		base = def.Result(0)
	case memref.KindReinterpretCast:
		if strided.Is(def.Operand(0).Type()) {
			s := mixed.SliceOf(memref.ReinterpretCastOp{Operation: def})
			base, _ = c.extract(def.Operand(0))
			l = layout{s.Offsets[0], s.Sizes, s.Strides}
		}
	default:
		base, l = c.view(def)
	}
	if base != nil {
		replaceMetadata(r, op, base, l)
	}
	return base != nil
}

func metadataOfAllocation(r *rewrite.Rewriter, op, def *ir.Operation) bool {
	base := def.Result(0)
	t := typeOf(base)
	if !strided.IsIdentity(t) {
		return false
	}
	l := calculator{r.Builder, op.Loc()}.rowMajor(mixed.JoinShape(t.Shape(), def.Operands()))
	if scalar := op.Result(0); scalar.HasUses() && scalar.Type() != t {
		base = reinterpret(r.Builder, op.Loc(), scalar.Type(), base, layout{})
	}
	replaceMetadata(r, op, base, l)
	return true
}

func replaceMetadata(r *rewrite.Rewriter, op *ir.Operation, base *ir.Value, l layout) {
	numbers := indexmath.Values(r.Builder, op.Loc(), slices.Concat(mixed.List{l.offset}, l.sizes, l.strides))
	r.ReplaceOp(op, slices.Insert(numbers, 0, base)...)
}

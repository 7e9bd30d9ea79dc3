package bufferization

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Inliner = ods.InlineAnywhere()
	set := func(kind Kind, fold rewrite.FoldFunc, patterns ...rewrite.Func) {
		h.Op(int(kind)).Fold, h.Op(int(kind)).Canonicalize = fold, patterns
	}
	set(KindAllocTensor, nil, answerDims, allocOfConstants)
	set(KindClone, foldClone, elideClone)
	set(KindDealloc, nil, dropIdleDeallocs, mergeDuplicateDeallocs, mergeDuplicateRetained, deallocOfMetadata, dropUnusedAlloc)
	set(KindToBuffer, foldToBuffer, readFromTensor, toBufferOfCast, toBufferOfToTensor)
	set(KindToTensor, foldToTensor, measureBuffer)
	materialize := h.Op(int(KindMaterializeInDestination))
	materialize.Canonicalize = []rewrite.Func{tensorcast.Absorb}
	materialize.Destinations = func(op *ir.Operation) ir.Operands { return op.Operands()[1 : 1+op.NumResults()] }
	materialize.Effects = func(op *ir.Operation, dst []rewrite.Effect) []rewrite.Effect {
		if op.NumResults() > 0 {
			return dst
		}
		return append(dst, rewrite.Effect{Kind: ir.WriteEffect, Value: op.Operand(1)})
	}
}

// replaceUsers replaces each user of op's result for which build, called just before that user, returns a value.
func replaceUsers(r *rewrite.Rewriter, op *ir.Operation, build func(user *ir.Operation) *ir.Value) (changed bool) {
	for use := range op.Result(0).Uses() {
		user := use.Owner()
		r.Before(user)
		if v := build(user); v != nil {
			r.ReplaceOp(user, v)
			changed = true
		}
	}
	r.Before(op)
	return changed
}

// answerDims replaces the queries for the dynamic sizes of an alloc_tensor.
func answerDims(r *rewrite.Rewriter, op *ir.Operation) bool {
	o, shape := AllocTensorOp{op}, op.Result(0).Type().(*ir.TensorType).Shape()
	return replaceUsers(r, op, func(user *ir.Operation) *ir.Value {
		if tensor.KindOf(user) != tensor.KindDim {
			return nil
		}
		switch dim, ok := rewrite.ConstantInt64(user.Operand(1)); {
		case !ok || dim < 0 || dim >= int64(len(shape)) || shape[dim] != ir.Dynamic || o.Copy() == o.Result():
			return nil
		case o.Copy() != nil:
			return tensor.BuildDim(r.Builder, user.Loc(), o.Copy(), user.Operand(1)).Result()
		default:
			return o.DynamicSizes().At(mixed.CountDynamic(shape[:dim]))
		}
	})
}

func allocOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	o, t := AllocTensorOp{op}, op.Result(0).Type().(*ir.TensorType)
	if o.Copy() != nil {
		return false
	}
	sizes := mixed.JoinShape(t.Shape(), o.DynamicSizes())
	if !sizes.FoldNonNegative() {
		return false
	}
	o.SetDynamicSizes(sizes.Values())
	tensorcast.Refine(r, o.Result(), ir.NewTensorType(sizes.Static(), t.Elem(), t.Encoding()))
	return true
}

// foldToTensor undoes a to_buffer, if nothing lies between that could write to the buffer.
func foldToTensor(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	if inner := op.Operand(0).DefiningOp(); KindOf(inner) == KindToBuffer && inner.Next() == op {
		return undo(op, inner)
	}
	return rewrite.Folded{}
}

func foldToBuffer(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	if inner := op.Operand(0).DefiningOp(); KindOf(inner) == KindToTensor {
		return undo(op, inner)
	}
	return rewrite.Folded{}
}

func undo(op, inner *ir.Operation) rewrite.Folded {
	if inner.Operand(0).Type() == op.Result(0).Type() {
		return rewrite.ToValue(inner.Operand(0))
	}
	return rewrite.Folded{}
}

// measureBuffer asks the operand of a to_tensor for the sizes of the result.
func measureBuffer(r *rewrite.Rewriter, op *ir.Operation) bool {
	return replaceUsers(r, op, func(user *ir.Operation) *ir.Value {
		if tensor.KindOf(user) != tensor.KindDim || !isMeasurable(op.Operand(0)) {
			return nil
		}
		return memref.BuildDim(r.Builder, user.Loc(), op.Operand(0), user.Operand(1)).Result()
	})
}

// isMeasurable reports whether a dim may take v. Those of tensors and of memrefs do not agree on rank 0.
func isMeasurable(v *ir.Value) bool {
	t := v.Type().(ir.ShapedType)
	return !t.Ranked() || len(t.Shape()) > 0
}

// readFromTensor asks the operand of a to_buffer for the sizes of the result, and for its elements if these cannot change.
func readFromTensor(r *rewrite.Rewriter, op *ir.Operation) bool {
	source, onlyRead := op.Operand(0), true
	for use := range op.Result(0).Uses() {
		onlyRead = onlyRead && ods.OneOf(memref.KindOf(use.Owner()), memref.KindDim, memref.KindLoad)
	}
	onlyRead = onlyRead || ToBufferOp{op}.ReadOnly()
	return replaceUsers(r, op, func(user *ir.Operation) *ir.Value {
		switch kind := memref.KindOf(user); {
		case kind == memref.KindDim && isMeasurable(source):
			return tensor.BuildDim(r.Builder, user.Loc(), source, user.Operand(1)).Result()
		case kind == memref.KindLoad && onlyRead && source.Type().(*ir.TensorType).Ranked():
			return tensor.BuildExtract(r.Builder, user.Loc(), source, user.Operands()[1:].Values()).Result()
		}
		return nil
	})
}

// toBufferOfCast casts the buffer rather than the tensor.
func toBufferOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	cast, t := op.Operand(0).DefiningOp(), op.Result(0).Type().(*ir.MemRefType)
	if !tensorcast.Is(cast) || !cast.Operand(0).Type().(*ir.TensorType).Ranked() {
		return false
	}
	shape := cast.Operand(0).Type().(*ir.TensorType).Shape()
	buffer := BuildToBuffer(r.Builder, op.Loc(), ir.NewMemRefType(shape, t.Elem(), t.Layout(), t.MemorySpace()), cast.Operand(0))
	buffer.SetReadOnly(ToBufferOp{op}.ReadOnly())
	r.ReplaceOpWith(op, memref.BuildCast(r.Builder, op.Loc(), t, buffer.Buffer()).Operation)
	return true
}

func toBufferOfToTensor(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := op.Operand(0).DefiningOp()
	if KindOf(inner) != KindToTensor {
		return false
	}
	buffer := CastOrCopy(r.Builder, op.Loc(), inner.Operand(0), op.Result(0).Type().(*ir.MemRefType), 0)
	if buffer != nil {
		r.ReplaceOp(op, buffer)
	}
	return buffer != nil
}

func foldClone(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	cast := op.Operand(0).DefiningOp()
	if memref.KindOf(cast) == memref.KindCast && strided.FoldCasts(op, nil) {
		return rewrite.InPlace(op)
	}
	return rewrite.Folded{}
}

// elideClone lets a clone be its source, if one of the two is freed in the same block before anything else may be.
func elideClone(r *rewrite.Rewriter, op *ir.Operation) bool {
	source, t := op.Operand(0), op.Result(0).Type().(*ir.MemRefType)
	if !op.HasUses() {
		r.EraseOp(op)
		return true
	}
	if source.Type() != ir.Type(t) && !strided.CanCast(source.Type().(*ir.MemRefType), t) {
		return false
	}
	base := source
	for view := base.DefiningOp(); isView(view) && view.Operand(0) != source; view = base.DefiningOp() {
		base = view.Operand(0)
	}
	cloneFree, single := freeOf(op.Result(0))
	sourceFree, alsoSingle := freeOf(base)
	inBlock := func(free *ir.Operation) bool { return free != nil && free.Block() == op.Block() }
	if !single || !alsoSingle || cloneFree != nil && sourceFree != nil && cloneFree.Block() == sourceFree.Block() {
		return false
	}
	free := cloneFree
	if !inBlock(free) {
		free = sourceFree
	}
	if !inBlock(free) {
		return false
	}
	for between := op.Next(); between != free; between = between.Next() {
		if between == nil {
			return false
		}
		if _, frees := freedBy(between); frees {
			return false
		}
	}
	if source.Type() != ir.Type(t) {
		source = memref.BuildCast(r.Builder, op.Loc(), t, source).Dest()
	}
	r.ReplaceOp(op, source)
	r.EraseOp(free)
	return true
}

func isView(op *ir.Operation) bool {
	return ods.OneOf(memref.KindOf(op), memref.KindCast, memref.KindSubView, memref.KindView, memref.KindReinterpretCast,
		memref.KindExpandShape, memref.KindCollapseShape, memref.KindReshape)
}

// freedBy reports whether op is known to free memory, and which if it says.
func freedBy(op *ir.Operation) (*ir.Value, bool) {
	effects, _ := rewrite.OwnEffects(nil, op)
	for _, effect := range effects {
		if effect.Kind == ir.FreeEffect {
			return effect.Value, true
		}
	}
	return nil, false
}

// freeOf returns the memref.dealloc of v, or nil, and false if v is also freed in another place.
func freeOf(v *ir.Value) (free *ir.Operation, single bool) {
	for use := range v.Uses() {
		if freed, _ := freedBy(use.Owner()); freed == v {
			if free != nil || memref.KindOf(use.Owner()) != memref.KindDealloc {
				return nil, false
			}
			free = use.Owner()
		}
	}
	return free, true
}

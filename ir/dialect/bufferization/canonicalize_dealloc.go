package bufferization

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setFreed stores what a dealloc frees, and reports whether that differs from before.
func setFreed(r *rewrite.Rewriter, op *ir.Operation, memrefs, conditions []*ir.Value) bool {
	o := DeallocOp{op}
	if slices.Equal(memrefs, o.Memrefs().Values()) {
		return false
	}
	o.SetMemrefs(memrefs)
	o.SetConditions(conditions)
	r.Modified(op)
	return true
}

// dropIdleDeallocs removes the memrefs whose condition is false, and the operation once it has none.
func dropIdleDeallocs(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := DeallocOp{op}
	if len(o.Memrefs()) == 0 {
		no := arith.BuildConstant(r.Builder, op.Loc(), r.Context().Bool(false)).Result()
		r.ReplaceOp(op, slices.Repeat([]*ir.Value{no}, op.NumResults())...)
		return true
	}
	var memrefs, conditions []*ir.Value
	for i, condition := range o.Conditions().All() {
		if n, ok := rewrite.ConstantInt64(condition); !ok || n != 0 {
			memrefs, conditions = append(memrefs, o.Memrefs().At(i)), append(conditions, condition)
		}
	}
	return setFreed(r, op, memrefs, conditions)
}

func mergeDuplicateDeallocs(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := DeallocOp{op}
	var memrefs, conditions []*ir.Value
	for i, v := range o.Memrefs().All() {
		switch first, condition := slices.Index(memrefs, v), o.Conditions().At(i); {
		case first < 0:
			memrefs, conditions = append(memrefs, v), append(conditions, condition)
		case conditions[first] != condition:
			conditions[first] = arith.BuildOrI(r.Builder, op.Loc(), conditions[first], condition).Result()
		}
	}
	return setFreed(r, op, memrefs, conditions)
}

func mergeDuplicateRetained(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := DeallocOp{op}
	var retained []*ir.Value
	for _, v := range o.Retained().All() {
		if !slices.Contains(retained, v) {
			retained = append(retained, v)
		}
	}
	if len(retained) == op.NumResults() {
		return false
	}
	merged := BuildDealloc(r.Builder, op.Loc(), o.Memrefs().Values(), o.Conditions().Values(), retained)
	results := make([]*ir.Value, op.NumResults())
	for i, v := range o.Retained().All() {
		results[i] = merged.Operation.Result(slices.Index(retained, v))
	}
	r.ReplaceOp(op, results...)
	return true
}

// deallocOfMetadata frees an allocation in place of its base buffer.
func deallocOfMetadata(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := DeallocOp{op}
	memrefs := o.Memrefs().Values()
	for i, v := range memrefs {
		if metadata := v.DefiningOp(); memref.KindOf(metadata) == memref.KindExtractStridedMetadata &&
			allocates(metadata.Operand(0).DefiningOp()) {
			memrefs[i] = metadata.Operand(0)
		}
	}
	return setFreed(r, op, memrefs, o.Conditions().Values())
}

func allocates(op *ir.Operation) bool {
	return memref.KindOf(op) == memref.KindAlloc || memref.KindOf(op) == memref.KindAlloca || KindOf(op) == KindClone
}

// dropUnusedAlloc removes the allocations that nothing but a dealloc uses.
func dropUnusedAlloc(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := DeallocOp{op}
	var memrefs, conditions, unused []*ir.Value
	for i, v := range o.Memrefs().All() {
		if memref.KindOf(v.DefiningOp()) == memref.KindAlloc && v.HasOneUse() {
			unused = append(unused, v)
		} else {
			memrefs, conditions = append(memrefs, v), append(conditions, o.Conditions().At(i))
		}
	}
	changed := setFreed(r, op, memrefs, conditions)
	for _, v := range unused {
		r.EraseOp(v.DefiningOp())
	}
	return changed
}

package memref

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// replaceWithCast replaces op with a cast of v to the type of op's result.
func replaceWithCast(r *rewrite.Rewriter, op *ir.Operation, v *ir.Value) {
	r.ReplaceOpWith(op, BuildCast(r.Builder, op.Loc(), op.Result(0).Type(), v).Operation)
}

// allocOfConstants moves the constant sizes of an alloc or an alloca into its type.
func allocOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	o, t := AllocOp{op}, typeOf(op.Result(0))
	if len(o.DynamicSizes()) == 0 {
		return false
	}
	sizes := mixed.JoinShape(t.Shape(), o.DynamicSizes())
	if !sizes.FoldNonNegative() {
		return false
	}
	s := ir.OpState{
		Info: op.Info(), Loc: op.Loc(), Slots: slices.Clone(op.Slots()), Operands: sizes.Values(),
		Types: []ir.Type{ir.NewMemRefType(sizes.Static(), t.Elem(), t.Layout(), t.MemorySpace())},
	}
	s.SetOperandSegments(int32(len(s.Operands)), int32(len(o.SymbolOperands())))
	s.Operands = append(s.Operands, o.SymbolOperands().Values()...)
	replaceWithCast(r, op, r.Create(&s).Result(0))
	return true
}

// eraseUnreadAlloc erases an allocation that is only stored to and freed, along with those uses.
func eraseUnreadAlloc(r *rewrite.Rewriter, op *ir.Operation) bool {
	for use := range op.Result(0).Uses() {
		if kind := KindOf(use.Owner()); kind != KindDealloc && (kind != KindStore || use.Index() == 0) {
			return false
		}
	}
	for use := range op.Result(0).Uses() {
		r.EraseOp(use.Owner())
	}
	r.EraseOp(op)
	return true
}

// isAlloca reports whether op is known to allocate on the stack.
func isAlloca(op *ir.Operation) bool { return KindOf(op) == KindAlloca || op.Name() == "llvm.alloca" }

// mayGrowStack reports whether anything in scope may allocate on its part of the stack.
func mayGrowStack(scope *ir.Operation) (may bool) {
	scope.Walk(func(op *ir.Operation) bool {
		if op == scope {
			return true
		}
		if !may && !op.Has(ir.RecursiveMemoryEffects) {
			_, known := rewrite.OwnEffects(nil, op)
			may = !known || isAlloca(op)
		}
		return !may && !op.Has(ir.AutomaticAllocationScope)
	})
	return may
}

// endsRegion reports whether only a terminator runs after op in its region.
func endsRegion(op *ir.Operation) bool {
	next := op.Next()
	return next != nil && next.Next() == nil && next.MightHave(ir.Terminator) && op.ParentRegion().NumBlocks() == 1
}

// inlineScope dissolves an alloca_scope if that keeps no allocation alive for longer.
func inlineScope(r *rewrite.Rewriter, op *ir.Operation) bool {
	endsScope := op.Parent() != nil && op.Parent().Has(ir.AutomaticAllocationScope) && endsRegion(op)
	if !endsScope && mayGrowStack(op) {
		return false
	}
	body := op.Region(0).Entry()
	end := body.Last()
	r.InlineBlockBefore(body, op)
	r.ReplaceOp(op, end.Operands().Values()...)
	r.EraseOp(end)
	return true
}

// hoistAllocas moves allocations from an alloca_scope to the enclosing scope, if nothing there runs after it.
func hoistAllocas(r *rewrite.Rewriter, op *ir.Operation) bool {
	outer := op
	for {
		if outer.Parent() == nil || !endsRegion(outer) {
			return false
		}
		if outer.Parent().Has(ir.AutomaticAllocationScope) {
			break
		}
		outer = outer.Parent()
	}
	if outer == op {
		return false
	}
	definedInside := func(v *ir.Value) bool { return outer.Contains(v.Block().Parent()) }
	var allocas []*ir.Operation
	for inner := range op.PostOrder() {
		if isAlloca(inner) && !slices.ContainsFunc(inner.Operands().Values(), definedInside) {
			allocas = append(allocas, inner)
		}
	}
	r.Before(outer)
	for _, alloca := range allocas {
		r.ReplaceOpWith(alloca, r.Clone(alloca, nil))
	}
	return len(allocas) > 0
}

// eraseIdleCopy erases a copy of no elements, or onto itself.
func eraseIdleCopy(r *rewrite.Rewriter, op *ir.Operation) bool {
	source, target := op.Operand(0), op.Operand(1)
	if source != target && !slices.Contains(typeOf(source).Shape(), 0) && !slices.Contains(typeOf(target).Shape(), 0) {
		return false
	}
	r.EraseOp(op)
	return true
}

// dimOfReshape loads a size from the shape of a reshape. It does so right after the reshape, before the shape can change.
func dimOfReshape(r *rewrite.Rewriter, op *ir.Operation) bool {
	source, index := definedBy(op.Operand(0), KindReshape), op.Operand(1)
	if source == nil || !reaches(index, op, source) {
		return false
	}
	r.After(source)
	size := BuildLoad(r.Builder, op.Loc(), source.Operand(1), []*ir.Value{index}).Result()
	if t := op.Result(0).Type(); size.Type() != t {
		size = arith.BuildIndexCast(r.Builder, op.Loc(), t, size).Out()
	}
	r.ReplaceOp(op, size)
	return true
}

// reaches reports whether v, an operand of user, is plainly defined before an operation that dominates user.
func reaches(v *ir.Value, user, earlier *ir.Operation) bool {
	if v.Block() == earlier.Block() {
		return v.DefiningOp() == nil || v.DefiningOp().IsBefore(earlier)
	}
	for outer := earlier.Parent(); outer != nil; outer = outer.Parent() {
		if outer.ParentRegion() == v.Block().Region() {
			return true
		}
	}
	return user.Block() == earlier.Block()
}

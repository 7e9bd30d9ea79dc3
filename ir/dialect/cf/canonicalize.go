package cf

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/rewrite"
)

// rewriteHooks says what the operations mean to transformations.
func rewriteHooks(h *rewrite.DialectHooks) {
	h.Inliner = &rewrite.Inliner{
		CanInlineCall: func(_, _ *ir.Operation) bool { return true },
		CanInlineOp:   func(*ir.Operation, *ir.Region, *ir.Mapping) bool { return true },
	}
	assert := h.Op(int(KindAssert))
	assert.Effects = func(_ *ir.Operation, dst []rewrite.Effect) []rewrite.Effect {
		return append(dst, rewrite.Effect{Kind: ir.WriteEffect})
	}
	assert.Canonicalize = []rewrite.Func{dropTrueAssertion}
	h.Op(int(KindBranch)).Canonicalize = []rewrite.Func{mergeSuccessor, bypassForBranch}
	h.Op(int(KindCondBranch)).Canonicalize = []rewrite.Func{
		branchOnConstant, bypassForCondBranch, branchToOneBlock, branchOnKnownCondition, propagateCondition, avoidUnreachable,
	}
	h.Op(int(KindSwitch)).Canonicalize = []rewrite.Func{
		switchWithoutCases, dropDefaultCases, switchOnConstant, bypassForSwitch, switchOnKnownFlag,
	}
}

// A target is where a branch goes, and what it passes.
type target struct {
	block *ir.Block
	args  []*ir.Value
}

func targetOf(op *ir.Operation, i int) target {
	return target{op.Successor(i), successorOperands(op, i).Values()}
}

// sameTarget reports whether it makes no difference which of two successors is taken.
func sameTarget(op *ir.Operation, i, j int) bool {
	return op.Successor(i) == op.Successor(j) && slices.Equal(targetOf(op, i).args, targetOf(op, j).args)
}

// jump replaces op with a branch to t.
func jump(r *rewrite.Rewriter, op *ir.Operation, t target) bool {
	BuildBranch(r.Builder, op.Loc(), t.args, t.block)
	r.EraseOp(op)
	return true
}

// onlyEdge returns the operation that branches to b and the number of that successor, if there is exactly one such edge.
func onlyEdge(b *ir.Block) (from *ir.Operation, successor int) {
	for op, i := range b.Uses() {
		if from != nil {
			return nil, 0
		}
		from, successor = op, i
	}
	return from, successor
}

// maxChain bounds how far unconditional branches are followed. A longer chain is taken for a cycle, which bypassing
// would go round for ever.
const maxChain = 256

// onlyForwards reports whether b does nothing but branch on.
func onlyForwards(b *ir.Block) bool {
	branch := b.First()
	if KindOf(branch) != KindBranch {
		return false
	}
	for _, arg := range b.Args() {
		for use := range arg.Uses() {
			if use.Owner() != branch {
				return false
			}
		}
	}
	for range maxChain {
		if branch = branch.Successor(0).Last(); KindOf(branch) != KindBranch {
			return true
		}
	}
	return false
}

// bypassed returns successor i of op or, if that only forwards, where it leads.
func bypassed(op *ir.Operation, i int) target {
	t := targetOf(op, i)
	if !onlyForwards(t.block) {
		return t
	}
	next := targetOf(t.block.First(), 0)
	for j, v := range next.args {
		if v.Block() == t.block {
			next.args[j] = t.args[v.Index()]
		}
	}
	return next
}

func canBypass(op *ir.Operation) bool {
	for i := range op.NumSuccessors() {
		if onlyForwards(op.Successor(i)) {
			return true
		}
	}
	return false
}

func dropTrueAssertion(r *rewrite.Rewriter, op *ir.Operation) bool {
	if n, ok := rewrite.ConstantInt64(op.Operand(0)); !ok || n == 0 {
		return false
	}
	r.EraseOp(op)
	return true
}

// mergeSuccessor joins two blocks of which the second is reached only from the first.
func mergeSuccessor(r *rewrite.Rewriter, op *ir.Operation) bool {
	block := op.Block()
	if from, _ := onlyEdge(op.Successor(0)); from == nil || op.Successor(0) == block {
		return false
	}
	t := targetOf(op, 0)
	// In unreachable code, a block may be passed its own values.
	if slices.ContainsFunc(t.args, func(v *ir.Value) bool { return v.Block() == t.block }) {
		return false
	}
	r.EraseOp(op)
	r.MergeBlocks(t.block, block, t.args...)
	return true
}

func bypassForBranch(r *rewrite.Rewriter, op *ir.Operation) bool {
	return canBypass(op) && jump(r, op, bypassed(op, 0))
}

func branchOnConstant(r *rewrite.Rewriter, op *ir.Operation) bool {
	n, ok := rewrite.ConstantInt64(op.Operand(0))
	if ok && n == 0 {
		return jump(r, op, targetOf(op, 1))
	}
	return ok && jump(r, op, targetOf(op, 0))
}

func bypassForCondBranch(r *rewrite.Rewriter, op *ir.Operation) bool {
	if !canBypass(op) {
		return false
	}
	yes, no := bypassed(op, 0), bypassed(op, 1)
	branch := BuildCondBranch(r.Builder, op.Loc(), op.Operand(0), yes.args, no.args, yes.block, no.block)
	branch.SetBranchWeights(CondBranchOp{op}.BranchWeights())
	r.EraseOp(op)
	return true
}

// branchToOneBlock drops the condition if both ways lead to one block. Arguments that differ are selected, provided that
// nothing else leads there.
func branchToOneBlock(r *rewrite.Rewriter, op *ir.Operation) bool {
	if op.Successor(0) != op.Successor(1) {
		return false
	}
	yes, no := targetOf(op, 0), targetOf(op, 1)
	if !slices.Equal(yes.args, no.args) {
		for from := range yes.block.Uses() {
			if from != op {
				return false
			}
		}
	}
	for i, v := range yes.args {
		if v != no.args[i] {
			yes.args[i] = arith.BuildSelect(r.Builder, op.Loc(), op.Operand(0), v, no.args[i]).Result()
		}
	}
	return jump(r, op, yes)
}

// branchOnKnownCondition goes the same way as the branch on the same condition that leads here.
func branchOnKnownCondition(r *rewrite.Rewriter, op *ir.Operation) bool {
	from, way := onlyEdge(op.Block())
	return KindOf(from) == KindCondBranch && from.Operand(0) == op.Operand(0) && jump(r, op, targetOf(op, way))
}

// propagateCondition makes the condition a constant in a successor that only this branch leads to.
func propagateCondition(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	condition := op.Operand(0)
	if condition.HasOneUse() {
		return false
	}
	for way := range 2 {
		block := op.Successor(way)
		if from, _ := onlyEdge(block); from == nil {
			continue
		}
		var known *ir.Value
		for user := range block.Ops() {
			for i, v := range user.Operands().All() {
				if v != condition {
					continue
				}
				if known == nil {
					known = arith.BuildConstant(r.Builder, op.Loc(), r.Context().Bool(way == 0)).Result()
				}
				r.SetOperand(user, i, known)
				changed = true
			}
		}
	}
	return changed
}

// avoidUnreachable takes the other way if one leads straight to ub.unreachable.
func avoidUnreachable(r *rewrite.Rewriter, op *ir.Operation) bool {
	for way := range 2 {
		if ub.KindOf(op.Successor(way).First()) == ub.KindUnreachable {
			return jump(r, op, targetOf(op, 1-way))
		}
	}
	return false
}

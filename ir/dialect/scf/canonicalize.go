package scf

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/rewrite"
)

// rewriteHooks says what the operations mean to transformations.
func rewriteHooks(h *rewrite.DialectHooks) {
	h.Inliner = &rewrite.Inliner{
		CanInlineRegion: func(_, _ *ir.Region) bool { return true },
		CanInlineOp:     func(*ir.Operation, *ir.Region, *ir.Mapping) bool { return true },
	}
	for _, kind := range []Kind{KindFor, KindForall, KindParallel, KindWhile} {
		h.Op(int(kind)).LoopRegions = (*ir.Operation).Regions
	}
	// With any other step the counter may wrap round, and the loop never end.
	h.Op(int(KindFor)).Speculatable = func(op *ir.Operation) bool { return isConstant(ForOp{op}.Step(), 1) }
	h.Op(int(KindIf)).FoldAll = foldNegatedCondition

	withFlow := func(kind Kind, patterns ...rewrite.Func) {
		h.Op(int(kind)).Canonicalize = append(patterns, forwardInvariants, forwardDuplicates, dropUnusedLanes)
	}
	withFlow(KindExecuteRegion, inlineSingleBlock, inlineBlocks)
	withFlow(KindFor, simplifyTrivialFor, carryUncast)
	withFlow(KindIf, mergeAdjacentIfs, mergeNestedIfs, propagateCondition, selectOuterValues, dropEmptyElse,
		inlineTakenBranch, forwardCondition)
	withFlow(KindIndexSwitch, inlineTakenCase)
	withFlow(KindWhile, forwardTrueCondition, foldRepeatedComparison, alignForwardedArgs, sinkIf)
	h.Op(int(KindParallel)).Canonicalize = []rewrite.Func{dropTrivialParallelDims, mergeNestedParallels}
	h.Op(int(KindForall)).Canonicalize = []rewrite.Func{
		foldForallBounds, dropIdleOutputs, dropTrivialForallDims, foldFixedCounters, shareUncast,
	}
	h.Op(int(KindForall)).Destinations = func(op *ir.Operation) ir.Operands { return ForallOp{op}.Outputs() }
}

func buildBool(r *rewrite.Rewriter, loc ir.Location, v bool) *ir.Value {
	return arith.BuildConstant(r.Builder, loc, r.Context().Bool(v)).Result()
}

// within reports whether op is in region, at any depth.
func within(region *ir.Region, op *ir.Operation) bool {
	for op != nil && op.ParentRegion() != region {
		op = op.Parent()
	}
	return op != nil
}

// definedOutside reports whether v is defined outside the regions of op.
func definedOutside(op *ir.Operation, v *ir.Value) bool { return !op.Contains(v.Block().Parent()) }

// isBare reports whether a region is empty or holds only a terminator.
func isBare(region *ir.Region) bool {
	return region.Empty() || region.Entry().First() == region.Entry().Last()
}

// inlineBefore moves a block to before op, without its terminator, and returns the operands of that.
func inlineBefore(r *rewrite.Rewriter, block *ir.Block, op *ir.Operation, args ...*ir.Value) []*ir.Value {
	terminator := block.Last()
	r.InlineBlockBefore(block, op, args...)
	values := terminator.Operands().Values()
	r.EraseOp(terminator)
	return values
}

// replaceWithBlock replaces op with one run of a block that it holds.
func replaceWithBlock(r *rewrite.Rewriter, op *ir.Operation, block *ir.Block, args ...*ir.Value) bool {
	r.ReplaceOp(op, inlineBefore(r, block, op, args...)...)
	return true
}

// retype builds, just before op, an operation like it with other result types, and moves the regions there.
func retype(r *rewrite.Rewriter, op *ir.Operation, types []ir.Type) *ir.Operation {
	s := ir.OpState{Info: op.Info(), Loc: op.Loc(), Properties: op.Properties(), Operands: op.Operands().Values(), Types: types}
	for _, region := range op.Regions() {
		moved := r.NewRegion()
		moved.TakeBlocks(region)
		s.Regions = append(s.Regions, moved)
	}
	r.Before(op)
	return r.Create(&s)
}

func setOperands(r *rewrite.Rewriter, op *ir.Operation, values []*ir.Value) {
	op.SetOperands(values)
	r.Modified(op)
}

// without returns the elements of list that are not marked.
func without[T any](list []T, marked []bool) (kept []T) {
	for i, element := range list {
		if !marked[i] {
			kept = append(kept, element)
		}
	}
	return kept
}

// removeArgs removes the marked arguments of a block. The first mark is that of argument start.
func removeArgs(block *ir.Block, start int, marked []bool) {
	for i, remove := range slices.Backward(marked) {
		if remove {
			block.RemoveArg(start + i)
		}
	}
}

// dropResults replaces op with one like it that lacks the marked results, which must be unused.
func dropResults(r *rewrite.Rewriter, op *ir.Operation, marked []bool) {
	kept := without(op.Results().Values(), marked)
	smaller := retype(r, op, ir.TypesOf(kept))
	for i, v := range kept {
		r.ReplaceAllUses(v, smaller.Result(i))
	}
	r.EraseOp(op)
}

func inlineSingleBlock(r *rewrite.Rewriter, op *ir.Operation) bool {
	return op.Region(0).NumBlocks() == 1 && !ExecuteRegionOp{op}.NoInline() && KindOf(body(op).Last()) == KindYield &&
		replaceWithBlock(r, op, body(op))
}

// inlineBlocks splices an scf.execute_region into a parent that may have several blocks.
func inlineBlocks(r *rewrite.Rewriter, op *ir.Operation) bool {
	parent := op.Parent()
	if (ExecuteRegionOp{op}).NoInline() || parent == nil ||
		!parent.Has(ir.FunctionLike) && KindOf(parent) != KindExecuteRegion {
		return false
	}
	head := op.Block()
	rest := r.SplitBlock(op)
	r.AtEnd(head)
	cf.BuildBranch(r.Builder, op.Loc(), nil, body(op))
	for block := range op.Region(0).Blocks() {
		if yield := block.Last(); KindOf(yield) == KindYield {
			r.Before(yield)
			cf.BuildBranch(r.Builder, yield.Loc(), yield.Operands().Values(), rest)
			r.EraseOp(yield)
		}
	}
	r.InlineRegion(op.Region(0), rest.Region(), rest)
	for _, v := range op.Results().All() {
		r.AddArg(rest, v.Type(), v.Loc())
	}
	r.ReplaceOp(op, rest.Args()...)
	return true
}

func inlineTakenCase(r *rewrite.Rewriter, op *ir.Operation) bool {
	n, ok := rewrite.ConstantInt64(op.Operand(0))
	// The default comes first, where a search that fails leads.
	return ok && replaceWithBlock(r, op, op.Region(1+slices.Index(IndexSwitchOp{op}.Cases().Int64s(), n)).Entry())
}

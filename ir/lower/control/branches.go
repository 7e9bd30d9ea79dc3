package control

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/rewrite"
)

// structuredOps appends the operations within op that become branches. An operation comes before those that it holds, and
// after those that follow it, so that splitting blocks moves each operation only a few times.
func structuredOps(dst []*ir.Operation, op *ir.Operation) []*ir.Operation {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for child := block.Last(); child != nil; child = child.Prev() {
				if branchLowering(child) != nil {
					dst = append(dst, child)
				}
				dst = structuredOps(dst, child)
			}
		}
	}
	return dst
}

// branchLowering returns the function that turns op into branches, or nil.
func branchLowering(op *ir.Operation) func(*rewrite.Rewriter, *ir.Operation) {
	switch scf.KindOf(op) {
	case scf.KindFor:
		return lowerFor
	case scf.KindWhile:
		return lowerWhile
	case scf.KindParallel:
		return lowerParallel
	case scf.KindForall:
		return lowerForall
	case scf.KindIf:
		return lowerIf
	case scf.KindIndexSwitch:
		return lowerIndexSwitch
	case scf.KindExecuteRegion:
		return lowerExecuteRegion
	}
	return nil
}

// lacksRoom reports whether op is in a region that must stay one block.
func lacksRoom(op *ir.Operation) bool {
	parent := op.Parent()
	return parent.Has(ir.SingleBlock) && branchLowering(parent) == nil && scf.KindOf(parent) != scf.KindReduce
}

// split ends the block of op just before it, and returns both halves.
func split(r *rewrite.Rewriter, op *ir.Operation) (head, rest *ir.Block) {
	head = op.Block()
	return head, r.SplitBlock(op)
}

// addResultArgs gives a block an argument for each result of op.
func addResultArgs(r *rewrite.Rewriter, block *ir.Block, op *ir.Operation) {
	for _, result := range op.Results().All() {
		r.AddArg(block, result.Type(), op.Loc())
	}
}

// inlineYieldingTo moves a region of op to just before exit, to which its yields then branch, and returns its first block.
func inlineYieldingTo(r *rewrite.Rewriter, op *ir.Operation, region *ir.Region, exit *ir.Block) *ir.Block {
	for block := range region.Blocks() {
		if yield := block.Last(); yield != nil && scf.KindOf(yield) == scf.KindYield {
			loc := op.Loc()
			if scf.KindOf(op) == scf.KindIndexSwitch {
				loc = yield.Loc()
			}
			r.AtEnd(block)
			cf.BuildBranch(r.Builder, loc, yield.Operands().Values(), exit)
			r.EraseOp(yield)
		}
	}
	entry := region.Entry()
	r.InlineRegion(region, exit.Region(), exit)
	return entry
}

func lowerIf(r *rewrite.Rewriter, op *ir.Operation) {
	rewrite.Fold(op) // A negated condition swaps the regions.
	choice := scf.IfOp{Operation: op}
	head, rest := split(r, op)
	join := rest
	if op.NumResults() > 0 {
		join = r.NewBlock()
		rest.Region().Insert(join, rest)
		addResultArgs(r, join, op)
		r.AtEnd(join)
		cf.BuildBranch(r.Builder, op.Loc(), nil, rest)
	}
	then, otherwise := inlineYieldingTo(r, op, choice.ThenRegion(), join), join
	if !choice.ElseRegion().Empty() {
		otherwise = inlineYieldingTo(r, op, choice.ElseRegion(), join)
	}
	r.AtEnd(head)
	cf.BuildCondBranch(r.Builder, op.Loc(), choice.Condition(), nil, nil, then, otherwise)
	r.ReplaceOp(op, join.Args()...)
}

func lowerExecuteRegion(r *rewrite.Rewriter, op *ir.Operation) {
	head, rest := split(r, op)
	addResultArgs(r, rest, op)
	entry := inlineYieldingTo(r, op, op.Region(0), rest)
	r.AtEnd(head)
	cf.BuildBranch(r.Builder, op.Loc(), nil, entry)
	r.ReplaceOp(op, rest.Args()...)
}

// fitsInt32 reports whether an index is known to be within the range of an i32.
func fitsInt32(v *ir.Value) bool {
	if n, ok := rewrite.ConstantInt64(v); ok {
		return n == int64(int32(n))
	}
	cast := v.DefiningOp()
	return cast != nil && arith.KindOf(cast) == arith.KindIndexCast && ir.BitWidth(cast.Operand(0).Type()) <= 32
}

func lowerIndexSwitch(r *rewrite.Rewriter, op *ir.Operation) {
	choice := scf.IndexSwitchOp{Operation: op}
	head, rest := split(r, op)
	addResultArgs(r, rest, op)
	var targets []*ir.Block
	for _, region := range choice.CaseRegions() {
		targets = append(targets, inlineYieldingTo(r, op, region, rest))
	}
	fallback := inlineYieldingTo(r, op, choice.DefaultRegion(), rest)

	cases, flagType := choice.Cases().Int64s(), op.Context().Int(32)
	if !fitsInt32(choice.Arg()) || slices.ContainsFunc(cases, func(n int64) bool { return n != int64(int32(n)) }) {
		flagType = op.Context().Int(64)
	}
	r.AtEnd(head)
	flag := arith.BuildIndexCast(r.Builder, op.Loc(), flagType, choice.Arg()).Out()
	branch := cf.BuildSwitch(r.Builder, op.Loc(), flag, nil, make([][]*ir.Value, len(targets)), fallback, targets)
	if len(cases) > 0 {
		values := make([]ir.Attribute, len(cases))
		for i, n := range cases {
			values[i] = ir.NewInteger(flagType, n)
		}
		branch.SetCaseValues(ir.NewDenseFromAttrs(ir.NewVectorType([]int64{int64(len(cases))}, flagType, nil), values...))
	}
	r.ReplaceOp(op, rest.Args()...)
}

// annotateLatch gives the branch that closes a loop the loop's attributes of the llvm dialect, such as hints to unroll.
func annotateLatch(latch, loop *ir.Operation) {
	if loop.Discardable() == nil {
		return
	}
	for _, attr := range loop.Discardable().Entries() {
		if value, ok := attr.Value.(ir.DialectElement); ok && value.DialectName() == "llvm" {
			latch.SetAttr(attr.Name, attr.Value)
		}
	}
}

func lowerFor(r *rewrite.Rewriter, op *ir.Operation) {
	loop, e := scf.ForOp{Operation: op}, emit.Arith{B: r.Builder, Loc: op.Loc()}
	head, rest := split(r, op)
	header := loop.Region().Entry()
	body := r.SplitBlock(header.First())
	r.InlineRegion(loop.Region(), rest.Region(), rest)
	counter, yield := header.Args()[0], body.Last()

	r.AtEnd(head)
	cf.BuildBranch(r.Builder, e.Loc, append([]*ir.Value{loop.LowerBound()}, loop.InitArgs().Values()...), header)

	r.AtEnd(header)
	less := arith.CmpIPredicateSlt
	if loop.UnsignedCmp() {
		less = arith.CmpIPredicateUlt
	}
	cf.BuildCondBranch(r.Builder, e.Loc, e.Cmp(less, counter, loop.UpperBound()), nil, nil, body, rest)

	r.AtEnd(body)
	next := append([]*ir.Value{e.Add(counter, loop.Step())}, yield.Operands().Values()...)
	annotateLatch(cf.BuildBranch(r.Builder, e.Loc, next, header).Operation, op)
	r.EraseOp(yield)
	r.ReplaceOp(op, header.Args()[1:]...)
}

func lowerWhile(r *rewrite.Rewriter, op *ir.Operation) {
	loop := scf.WhileOp{Operation: op}
	head, rest := split(r, op)
	before, after := loop.Before().Entry(), loop.After().Entry()
	test, yield := scf.ConditionOp{Operation: before.Last()}, after.Last()
	passed := test.Args().Values()

	r.AtEnd(head)
	cf.BuildBranch(r.Builder, op.Loc(), loop.Inits().Values(), before)
	r.InlineRegion(loop.Before(), rest.Region(), rest)
	r.AtEnd(before)
	if after.First() == yield && slices.Equal(yield.Operands().Values(), after.Args()) {
		// The second region only hands its arguments back, so the first can branch to itself.
		latch := cf.BuildCondBranch(r.Builder, test.Operation.Loc(), test.Condition(), passed, nil, before, rest)
		annotateLatch(latch.Operation, op)
	} else {
		cf.BuildCondBranch(r.Builder, test.Operation.Loc(), test.Condition(), passed, nil, after, rest)
		r.InlineRegion(loop.After(), rest.Region(), rest)
		r.AtEnd(after)
		annotateLatch(cf.BuildBranch(r.Builder, yield.Loc(), yield.Operands().Values(), before).Operation, op)
		r.EraseOp(yield)
	}
	r.EraseOp(test.Operation)
	r.ReplaceOp(op, passed...)
}

package scf

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/rewrite"
)

// partsOfWhile returns the terminator of the 'before' region, and the block of the 'after' region.
func partsOfWhile(op *ir.Operation) (ConditionOp, *ir.Block) {
	return ConditionOp{body(op).Last()}, op.Region(1).Entry()
}

// forwardTrueCondition uses that the condition, where it is passed on to the 'after' region, is true.
func forwardTrueCondition(r *rewrite.Rewriter, op *ir.Operation) bool {
	condition, after := partsOfWhile(op)
	var known *ir.Value
	for i, v := range condition.Args().All() {
		if v == condition.Condition() && after.Args()[i].HasUses() {
			if known == nil {
				known = buildBool(r, op.Loc(), true)
			}
			r.ReplaceAllUses(after.Args()[i], known)
		}
	}
	return known != nil
}

// foldRepeatedComparison folds a comparison in the 'after' region that repeats or negates the loop's condition.
func foldRepeatedComparison(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	condition, after := partsOfWhile(op)
	test := condition.Condition().DefiningOp()
	if arith.KindOf(test) != arith.KindCmpI {
		return false
	}
	holds := arith.CmpIOp{Operation: test}.Predicate()
	for i, v := range condition.Args().All() {
		for use := range after.Args()[i].Uses() {
			again, side := use.Owner(), use.Index()
			if arith.KindOf(again) != arith.KindCmpI || test.Operand(side) != v ||
				again.Operand(1-side) != test.Operand(1-side) {
				continue
			}
			if asked := (arith.CmpIOp{Operation: again}).Predicate(); asked == holds || asked == holds.Inverse() {
				r.ReplaceOp(again, buildBool(r, again.Loc(), asked == holds))
				changed = true
			}
		}
	}
	return changed
}

// alignForwardedArgs makes a 'before' region that passes on its arguments in another order keep their order.
func alignForwardedArgs(r *rewrite.Rewriter, op *ir.Operation) bool {
	condition, after := partsOfWhile(op)
	before, forwarded := body(op), condition.Args()
	if len(forwarded) != len(before.Args()) {
		return false
	}
	aligned := true
	for i, v := range forwarded.All() {
		if v.DefiningOp() != nil || v.Block() != before {
			return false
		}
		aligned = aligned && v.Index() == i
	}
	if aligned {
		return false
	}
	places, taken := make([]int, len(forwarded)), make([]bool, len(forwarded))
	for i, v := range forwarded.All() {
		if taken[v.Index()] {
			return false
		}
		places[i], taken[v.Index()] = v.Index(), true
	}
	condition.SetArgs(before.Args())
	r.Modified(condition.Operation)
	types := ir.TypesOf(before.Args())
	loop := BuildWhile(r.Builder, op.Loc(), types, op.Operands().Values()).Operation
	loop.Region(0).Append(before)
	block := r.AppendBlock(loop.Region(1), op.Loc(), types...)
	var args, results []*ir.Value
	for _, place := range places {
		args, results = append(args, block.Args()[place]), append(results, loop.Result(place))
	}
	r.MergeBlocks(after, block, args...)
	r.ReplaceOp(op, results...)
	return true
}

// sinkIf moves the body of an scf.if on the loop's condition from the end of the 'before' region into the 'after' region.
func sinkIf(r *rewrite.Rewriter, op *ir.Operation) bool {
	condition, after := partsOfWhile(op)
	branch := condition.Operation.Prev()
	if KindOf(branch) != KindIf || branch.Operand(0) != condition.Condition() || !isBare(branch.Region(elseSide)) {
		return false
	}
	// What the body takes from the 'before' region has to be passed on too.
	forwarded, passed := condition.Args().Values(), map[*ir.Value]*ir.Value{}
	for top := range body(branch).Ops() {
		for inner := range top.PostOrder() {
			for i, v := range inner.Operands().All() {
				if v.Block() != body(op) {
					continue
				}
				if passed[v] == nil {
					passed[v], forwarded = r.AddArg(after, v.Type(), op.Loc()), append(forwarded, v)
				}
				r.SetOperand(inner, i, passed[v])
			}
		}
	}
	yes := inlineBefore(r, body(branch), after.First())
	for i, v := range forwarded {
		if v.DefiningOp() == branch {
			r.ReplaceAllUses(after.Args()[i], yes[v.Index()])
			forwarded[i] = yielded(branch, elseSide).At(v.Index())
		}
	}
	condition.SetArgs(forwarded)
	r.Modified(condition.Operation)
	r.EraseOp(branch)
	r.ReplaceOpWith(op, retype(r, op, ir.TypesOf(forwarded)))
	return true
}

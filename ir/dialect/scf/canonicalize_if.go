package scf

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/rewrite"
)

// The regions of an scf.if.
const (
	thenSide = iota
	elseSide
)

// yielded returns what one side of an scf.if yields.
func yielded(op *ir.Operation, side int) ir.Operands {
	if op.Region(side).Empty() {
		return nil
	}
	return op.Region(side).Entry().Last().Operands()
}

func isTrue(v *ir.Value) bool {
	n, ok := rewrite.ConstantInt64(v)
	return ok && n != 0
}

// negated returns the condition of which v is the negation, or nil.
func negated(v *ir.Value) *ir.Value {
	if op := v.DefiningOp(); arith.KindOf(op) == arith.KindXOrI && isTrue(op.Operand(1)) {
		return op.Operand(0)
	}
	return nil
}

// foldNegatedCondition swaps the sides in place of negating the condition.
func foldNegatedCondition(op *ir.Operation, _ []ir.Attribute, _ []rewrite.Folded) bool {
	condition := negated(op.Operand(0))
	if condition == nil || op.Region(elseSide).Empty() {
		return false
	}
	op.SetOperand(0, condition)
	then := op.Region(thenSide).Entry()
	op.Region(thenSide).Append(op.Region(elseSide).Entry())
	op.Region(elseSide).Append(then)
	return true
}

// mergeNestedIfs turns an scf.if that holds only another into one on both conditions.
func mergeNestedIfs(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := body(op).First()
	if KindOf(inner) != KindIf || inner.Next() != body(op).Last() ||
		!isBare(op.Region(elseSide)) || !isBare(inner.Region(elseSide)) {
		return false
	}
	yes, no := yielded(op, thenSide).Values(), yielded(op, elseSide).Values()
	var outer []int // the results that depend on the outer condition alone
	for i, v := range yes {
		switch {
		case v.DefiningOp() != inner:
			outer = append(outer, i)
		case yielded(inner, elseSide).At(v.Index()) == no[i]:
			yes[i] = yielded(inner, thenSide).At(v.Index())
		default:
			return false
		}
	}
	loc := op.Loc()
	both := arith.BuildAndI(r.Builder, loc, op.Operand(0), inner.Operand(0)).Result()
	merged := BuildIf(r.Builder, loc, op.Results().Types(), both).Operation
	results := merged.Results().Values()
	r.Before(merged)
	for _, i := range outer {
		results[i] = arith.BuildSelect(r.Builder, loc, op.Operand(0), yes[i], no[i]).Result()
	}
	r.MergeBlocks(body(inner), r.AppendBlock(merged.Region(thenSide), loc))
	setOperands(r, body(merged).Last(), yes)
	if len(no) > 0 {
		r.AppendBlock(merged.Region(elseSide), loc)
		BuildYield(r.Builder, loc, no)
	}
	r.ReplaceOp(op, results...)
	return true
}

// usesToSearch returns uses of v that include all those inside op. It looks at the uses while they are few, and otherwise
// at what op holds, so that many conditionals on one value take linear time.
func usesToSearch(op *ir.Operation, v *ir.Value) (uses []*ir.Operand) {
	const few = 64
	for use := range v.Uses() {
		if uses = append(uses, use); len(uses) > few {
			break
		}
	}
	if len(uses) <= few {
		return uses
	}
	uses = uses[:0]
	for inner := range op.PreOrder() {
		for i, operand := range inner.Operands().All() {
			if operand == v {
				uses = append(uses, &inner.Operands()[i])
			}
		}
	}
	slices.Reverse(uses) // as in a use list, the latest first
	return uses
}

// propagateCondition makes the condition a constant inside each side.
func propagateCondition(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	condition := op.Operand(0)
	if condition.HasOneUse() || rewrite.Constant(condition) != nil {
		return false
	}
	var known [2]*ir.Value
	for _, use := range usesToSearch(op, condition) {
		for side, region := range op.Regions() {
			if !within(region, use.Owner()) {
				continue
			}
			if known[side] == nil {
				known[side] = buildBool(r, op.Loc(), side == thenSide)
			}
			r.SetOperand(use.Owner(), use.Index(), known[side])
			changed = true
		}
	}
	return changed
}

// selectOuterValues turns each result for which both sides yield a value from outside into a selection.
func selectOuterValues(r *rewrite.Rewriter, op *ir.Operation) bool {
	yes, no := yielded(op, thenSide), yielded(op, elseSide)
	var outer []bool
	for i := range yes {
		if yes.At(i).Block().Parent() != op && no.At(i).Block().Parent() != op {
			if outer == nil {
				outer = make([]bool, len(yes))
			}
			outer[i] = true
		}
	}
	if outer == nil {
		return false
	}
	smaller := BuildIf(r.Builder, op.Loc(), without(op.Results().Types(), outer), op.Operand(0)).Operation
	r.Before(smaller)
	results, kept := make([]*ir.Value, len(yes)), smaller.Results()
	for i := range results {
		switch {
		case !outer[i]:
			results[i], kept = kept.At(0), kept[1:]
		case yes.At(i) == no.At(i):
			results[i] = yes.At(i)
		default:
			results[i] = arith.BuildSelect(r.Builder, op.Loc(), op.Operand(0), yes.At(i), no.At(i)).Result()
		}
	}
	for side, region := range smaller.Regions() {
		region.TakeBlocks(op.Region(side))
		setOperands(r, region.Entry().Last(), without(yielded(smaller, side).Values(), outer))
	}
	r.ReplaceOp(op, results...)
	return true
}

func dropEmptyElse(r *rewrite.Rewriter, op *ir.Operation) bool {
	otherwise := op.Region(elseSide)
	if op.NumResults() > 0 || otherwise.Empty() || !isBare(otherwise) {
		return false
	}
	r.EraseBlock(otherwise.Entry())
	r.Modified(op)
	return true
}

func inlineTakenBranch(r *rewrite.Rewriter, op *ir.Operation) bool {
	n, ok := rewrite.ConstantInt64(op.Operand(0))
	switch {
	case !ok:
		return false
	case n != 0:
		return replaceWithBlock(r, op, body(op))
	case op.Region(elseSide).Empty():
		r.EraseOp(op)
		return true
	}
	return replaceWithBlock(r, op, op.Region(elseSide).Entry())
}

// forwardCondition replaces a result that is true on one side and false on the other.
func forwardCondition(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	for i, result := range op.Results().All() {
		if !result.HasUses() || !ir.IsSignlessInt(result.Type(), 1) {
			continue
		}
		yes, yesKnown := rewrite.ConstantInt64(yielded(op, thenSide).At(i))
		no, noKnown := rewrite.ConstantInt64(yielded(op, elseSide).At(i))
		if !yesKnown || !noKnown || yes == no {
			continue
		}
		v := op.Operand(0)
		if yes == 0 {
			v = arith.BuildXOrI(r.Builder, op.Loc(), v, buildBool(r, op.Loc(), true)).Result()
		}
		r.ReplaceAllUses(result, v)
		changed = true
	}
	return changed
}

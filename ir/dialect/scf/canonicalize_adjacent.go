package scf

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// branchesOn reports whether op is an scf.if on a condition or on its opposite.
func branchesOn(op *ir.Operation, condition *ir.Value) bool {
	if KindOf(op) != KindIf {
		return false
	}
	own := op.Operand(0)
	return own == condition || negated(own) == condition || negated(condition) == own
}

// adjacentIfs returns the operations to merge, in order, given that op can be merged with the one before it. Those two are
// enough, and give MLIR's order of rewrites, unless the run is so long that to merge it pair by pair would be slow.
func adjacentIfs(op *ir.Operation) (run []*ir.Operation) {
	const long = 64
	condition, first := op.Operand(0), op
	for branchesOn(first.Prev(), condition) {
		first = first.Prev()
	}
	for next := first; branchesOn(next, condition); next = next.Next() {
		run = append(run, next)
	}
	if len(run) < long {
		return append(run[:0], op.Prev(), op)
	}
	return run
}

// mergeAdjacentIfs joins op to the scf.if before it, if their conditions are equal or opposite.
func mergeAdjacentIfs(r *rewrite.Rewriter, op *ir.Operation) bool {
	condition := op.Operand(0)
	if !branchesOn(op.Prev(), condition) {
		return false
	}
	run := adjacentIfs(op)
	first, last := run[0], run[len(run)-1]
	var sides [2][]*ir.Region // what each side of the result is made of
	var types []ir.Type
	for _, member := range run {
		then, otherwise := member.Region(thenSide), member.Region(elseSide)
		if (member.Operand(0) == condition) != (first.Operand(0) == condition) {
			then, otherwise = otherwise, then
		}
		sides[thenSide], sides[elseSide] = append(sides[thenSide], then), append(sides[elseSide], otherwise)
		types = append(types, member.Results().Types()...)
	}
	for _, parts := range sides {
		forwardYields(r, parts)
	}
	r.Before(last)
	merged := BuildIf(r.Builder, last.Loc(), types, first.Operand(0)).Operation
	for side, parts := range sides {
		concatenate(r, merged.Region(side), parts)
	}
	results := merged.Results().Values()
	for _, member := range run {
		n := member.NumResults()
		r.ReplaceOp(member, results[:n]...)
		results = results[n:]
	}
	return true
}

// forwardYields makes each of the regions of adjacent operations use what those before it yield, in place of their results.
func forwardYields(r *rewrite.Rewriter, parts []*ir.Region) {
	later := make(map[*ir.Region]bool, len(parts))
	for _, part := range parts {
		later[part] = true
	}
	isLater := func(use *ir.Operand) bool {
		user := use.Owner()
		for user != nil && !later[user.ParentRegion()] {
			user = user.Parent()
		}
		return user != nil
	}
	for _, part := range parts[:len(parts)-1] {
		delete(later, part)
		for i, result := range part.Parent().Results().All() {
			r.ReplaceUsesIf(result, part.Entry().Last().Operand(i), isLater)
		}
	}
}

// concatenate fills an empty region with one block that does what all the parts do, and yields what they yield.
func concatenate(r *rewrite.Rewriter, region *ir.Region, parts []*ir.Region) {
	if parts = slices.DeleteFunc(parts, (*ir.Region).Empty); len(parts) == 0 {
		return
	}
	if region.TakeBlocks(parts[0]); len(parts) == 1 {
		return
	}
	block := region.Entry()
	yields, values := []*ir.Operation{block.Last()}, block.Last().Operands().Values()
	for _, part := range parts[1:] {
		r.MergeBlocks(part.Entry(), block)
		yields, values = append(yields, block.Last()), append(values, block.Last().Operands().Values()...)
	}
	setOperands(r, block.Last(), values)
	for _, yield := range yields[:len(yields)-1] {
		r.EraseOp(yield)
	}
}

package cf

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Successor 0 of a switch is its default, and successor i is case i-1.

// rebuildSwitch replaces a switch with one that has the successors that keep accepts, each led to where pick says.
func rebuildSwitch(r *rewrite.Rewriter, op *ir.Operation, keep func(i int) bool, pick func(*ir.Operation, int) target) bool {
	var (
		values []ir.Attribute
		blocks []*ir.Block
		args   [][]*ir.Value
	)
	for i := 1; i < op.NumSuccessors(); i++ {
		if keep(i) {
			t := pick(op, i)
			values, blocks, args = append(values, caseValue(op, i)), append(blocks, t.block), append(args, t.args)
		}
	}
	fallback := pick(op, 0)
	s := BuildSwitch(r.Builder, op.Loc(), op.Operand(0), fallback.args, args, fallback.block, blocks)
	s.Operation.SetSlot(SlotSwitchCaseValues, caseValues(op.Operand(0).Type(), values))
	r.EraseOp(op)
	return true
}

// dropCases rebuilds a switch without the successors that drop accepts, if there are any.
func dropCases(r *rewrite.Rewriter, op *ir.Operation, drop func(i int) bool) bool {
	for i := 1; i < op.NumSuccessors(); i++ {
		if drop(i) {
			return rebuildSwitch(r, op, func(i int) bool { return !drop(i) }, targetOf)
		}
	}
	return false
}

func caseValue(op *ir.Operation, successor int) ir.Attribute {
	return SwitchOp{op}.CaseValues().At(successor - 1)
}

// jumpToCase replaces a switch with a branch to where it goes for a flag.
func jumpToCase(r *rewrite.Rewriter, op *ir.Operation, flag ir.Attribute) bool {
	for i := 1; i < op.NumSuccessors(); i++ {
		if caseValue(op, i) == flag {
			return jump(r, op, targetOf(op, i))
		}
	}
	return jump(r, op, targetOf(op, 0))
}

func switchWithoutCases(r *rewrite.Rewriter, op *ir.Operation) bool {
	return op.NumSuccessors() == 1 && jump(r, op, targetOf(op, 0))
}

func dropDefaultCases(r *rewrite.Rewriter, op *ir.Operation) bool {
	return dropCases(r, op, func(i int) bool { return sameTarget(op, 0, i) })
}

func switchOnConstant(r *rewrite.Rewriter, op *ir.Operation) bool {
	flag, ok := rewrite.Constant(op.Operand(0)).(*ir.IntegerAttr)
	return ok && jumpToCase(r, op, ir.NewIntegerBits(op.Operand(0).Type(), flag.Value()))
}

func bypassForSwitch(r *rewrite.Rewriter, op *ir.Operation) bool {
	return canBypass(op) && rebuildSwitch(r, op, func(int) bool { return true }, bypassed)
}

// switchOnKnownFlag uses what the switch on the same flag that leads here says: after a case the flag is known, and after
// the default it is none of the cases.
func switchOnKnownFlag(r *rewrite.Rewriter, op *ir.Operation) bool {
	from, way := onlyEdge(op.Block())
	if KindOf(from) != KindSwitch || from.Operand(0) != op.Operand(0) {
		return false
	}
	if way > 0 {
		return jumpToCase(r, op, caseValue(from, way))
	}
	excluded := make(map[ir.Attribute]bool, from.NumSuccessors())
	for i := 1; i < from.NumSuccessors(); i++ {
		excluded[caseValue(from, i)] = true
	}
	return dropCases(r, op, func(i int) bool { return excluded[caseValue(op, i)] })
}

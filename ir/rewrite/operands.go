package rewrite

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// SetOperandGroup replaces the operands of a group of op's definition, and keeps the sizes of its groups up to date. The
// inner sizes of a Nested group are left to the caller.
func SetOperandGroup(op *ir.Operation, group int, values []*ir.Value) {
	start, size := groupStart(op, group), len(op.OperandGroup(group))
	op.SetOperands(slices.Replace(op.Operands().Values(), start, start+size, values...))
	resize(op, int(op.Info().Def.OperandSegments)-1, group, len(values)-size)
}

// EraseOperand removes operand i of op, and keeps the sizes of its groups up to date.
func EraseOperand(op *ir.Operation, i int) {
	group, list := locateOperand(op, i)
	op.SetOperands(slices.Delete(op.Operands().Values(), i, i+1))
	resizeGroup(op, group, list, -1)
}

func groupStart(op *ir.Operation, group int) (start int) {
	for i := range group {
		start += len(op.OperandGroup(i))
	}
	return start
}

// locateOperand returns the group that holds operand i and, if that is Nested, the list in it.
func locateOperand(op *ir.Operation, i int) (group, list int) {
	defs := op.Info().Def.Operands
	for ; group < len(defs)-1 && i >= len(op.OperandGroup(group)); group++ {
		i -= len(op.OperandGroup(group))
	}
	for ; group < len(defs) && defs[group].Arity == ir.Nested && i >= len(op.NestedOperands(group, list)); list++ {
		i -= len(op.NestedOperands(group, list))
	}
	return group, list
}

func resizeGroup(op *ir.Operation, group, list, by int) {
	def := op.Info().Def
	resize(op, int(def.OperandSegments)-1, group, by)
	if group < len(def.Operands) && def.Operands[group].Arity == ir.Nested {
		resize(op, int(def.Operands[group].SizesSlot), list, by)
	}
}

// resize adds to element i of the array of sizes in a slot, which may be -1 for none.
func resize(op *ir.Operation, slot, i, by int) {
	if slot < 0 || by == 0 {
		return
	}
	old := op.Slot(slot).(*ir.DenseArrayAttr)
	sizes := make([]int32, old.Len())
	for j := range sizes {
		sizes[j] = int32(old.Int64(j))
	}
	sizes[i] += int32(by)
	op.SetSlot(slot, op.Context().I32Array(sizes...))
}

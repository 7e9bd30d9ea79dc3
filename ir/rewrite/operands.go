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
	doomed := make([]bool, op.NumOperands())
	doomed[i] = true
	eraseOperands(op, doomed)
}

// eraseOperands removes each operand whose element of doomed is set.
func eraseOperands(op *ir.Operation, doomed []bool) {
	def, kept := op.Info().Def, make([]*ir.Value, 0, len(doomed))
	for i, v := range op.Operands().All() {
		if !doomed[i] {
			kept = append(kept, v)
		}
	}
	if len(kept) == len(doomed) {
		return
	}
	for group, operands := range def.Operands {
		if operands.Arity == ir.Nested {
			shrink(op, int(operands.SizesSlot), doomed[groupStart(op, group):])
		}
	}
	if def.OperandSegments != 0 {
		shrink(op, int(def.OperandSegments)-1, doomed)
	}
	op.SetOperands(kept)
}

// shrink takes the doomed operands off the array of sizes in a slot, whose first run starts where doomed does.
func shrink(op *ir.Operation, slot int, doomed []bool) {
	sizes := sizesIn(op, slot)
	for i, size := range sizes {
		for _, gone := range doomed[:size] {
			if gone {
				sizes[i]--
			}
		}
		doomed = doomed[size:]
	}
	op.SetSlot(slot, op.Context().I32Array(sizes...))
}

func groupStart(op *ir.Operation, group int) (start int) {
	for i := range group {
		start += len(op.OperandGroup(i))
	}
	return start
}

func resizeGroup(op *ir.Operation, group, list, by int) {
	def := op.Info().Def
	resize(op, int(def.OperandSegments)-1, group, by)
	if def.Operands[group].Arity == ir.Nested {
		resize(op, int(def.Operands[group].SizesSlot), list, by)
	}
}

// resize adds to element i of the array of sizes in a slot, which may be -1 for none.
func resize(op *ir.Operation, slot, i, by int) {
	if slot < 0 || by == 0 {
		return
	}
	sizes := sizesIn(op, slot)
	sizes[i] += int32(by)
	op.SetSlot(slot, op.Context().I32Array(sizes...))
}

func sizesIn(op *ir.Operation, slot int) []int32 {
	array := op.Slot(slot).(*ir.DenseArrayAttr)
	sizes := make([]int32, array.Len())
	for i := range sizes {
		sizes[i] = int32(array.Int64(i))
	}
	return sizes
}

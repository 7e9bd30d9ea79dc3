package strided

import "github.com/goir-dev/goir/ir"

// FoldCasts makes each operand of op that is a memref.cast of a ranked memref refer to that memref, and reports whether any
// was. It leaves the value except, which may be nil: a stored value must keep its type.
func FoldCasts(op *ir.Operation, except *ir.Value) (changed bool) {
	for i, v := range op.Operands().All() {
		cast := v.DefiningOp()
		if cast != nil && v != except && cast.Name() == "memref.cast" && cast.Operand(0).Type().(*ir.MemRefType).Ranked() {
			op.SetOperand(i, cast.Operand(0))
			changed = true
		}
	}
	return changed
}

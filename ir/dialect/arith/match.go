package arith

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// madeBy returns the operation that defines v if it is of a kind, or nil.
func madeBy(v *ir.Value, kind Kind) *ir.Operation {
	if op := v.DefiningOp(); KindOf(op) == kind {
		return op
	}
	return nil
}

// sides returns the two operands of a binary operation.
func sides(op *ir.Operation) (lhs, rhs *ir.Value) { return op.Operand(0), op.Operand(1) }

func resultType(op *ir.Operation) ir.Type { return op.Result(0).Type() }

// partner returns the other operand if op, which may be nil, is a binary operation on v, and nil otherwise.
func partner(op *ir.Operation, v *ir.Value) *ir.Value {
	switch {
	case op == nil:
	case op.Operand(1) == v:
		return op.Operand(0)
	case op.Operand(0) == v:
		return op.Operand(1)
	}
	return nil
}

// is reports whether a, which may be nil, is a scalar or a splat whose value passes a test.
func is[X constfold.Scalar](a ir.Attribute, test func(X) bool) bool {
	x, ok := constfold.Splat[X](a)
	return ok && test(x)
}

func isZero(a ir.Attribute) bool    { return is(a, ir.Int.IsZero) }
func isOne(a ir.Attribute) bool     { return is(a, ir.Int.IsOne) }
func isAllOnes(a ir.Attribute) bool { return is(a, ir.Int.IsAllOnes) }

// scalarInt returns the value of v if it is a constant integer, and no vector or tensor of them.
func scalarInt(v *ir.Value) (x ir.Int, ok bool) {
	if a, ok := rewrite.Constant(v).(*ir.IntegerAttr); ok {
		return a.Value(), true
	}
	return x, false
}

// complemented returns x if v is x ^ -1, and nil otherwise.
func complemented(v *ir.Value) *ir.Value {
	if not := madeBy(v, KindXOrI); not != nil && isAllOnes(rewrite.Constant(not.Operand(1))) {
		return not.Operand(0)
	}
	return nil
}

// extended returns the operation that defines v if that is an extsi or an extui, or nil.
func extended(v *ir.Value) *ir.Operation {
	if kind := KindOf(v.DefiningOp()); kind == KindExtSI || kind == KindExtUI {
		return v.DefiningOp()
	}
	return nil
}

// overflowFlags returns the flags of an addi, subi, muli, shli or trunci, which all keep them in one slot.
func overflowFlags(op *ir.Operation) IntegerOverflowFlags { return AddIOp{op}.OverflowFlags() }

func setOverflowFlags(op *ir.Operation, flags IntegerOverflowFlags) {
	AddIOp{op}.SetOverflowFlags(flags)
}

// noWrap returns the flag which promises that a result does not wrap.
func noWrap(signed bool) IntegerOverflowFlags {
	if signed {
		return IntegerOverflowFlagsNsw
	}
	return IntegerOverflowFlagsNuw
}

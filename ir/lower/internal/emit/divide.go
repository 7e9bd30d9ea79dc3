package emit

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
)

// CeilDivUnsigned builds the unsigned x / y rounded up, out of operations that LLVM has.
func (e Arith) CeilDivUnsigned(x, y *ir.Value) *ir.Value {
	zero := e.Int(x.Type(), 0)
	isZero, one := e.Cmp(arith.CmpIPredicateEq, x, zero), e.Int(x.Type(), 1)
	return e.Select(isZero, zero, e.Add(arith.BuildDivUI(e.B, e.Loc, e.Sub(x, one), y).Result(), one))
}

// CeilDiv builds the signed x / y rounded up, out of operations that LLVM has.
func (e Arith) CeilDiv(x, y *ir.Value) *ir.Value {
	zero, one := e.Int(x.Type(), 0), e.Int(x.Type(), 1)
	quotient, inexact := e.truncatedDiv(x, y)
	return e.Select(e.And(inexact, e.compareSigns(arith.CmpIPredicateEq, x, y, zero)), e.Add(quotient, one), quotient)
}

// FloorDiv builds the signed x / y rounded down, out of operations that LLVM has.
func (e Arith) FloorDiv(x, y *ir.Value) *ir.Value {
	quotient, inexact := e.truncatedDiv(x, y)
	tooHigh := e.And(inexact, e.compareSigns(arith.CmpIPredicateNe, x, y, e.Int(x.Type(), 0)))
	return e.Select(tooHigh, e.Add(quotient, e.Int(x.Type(), -1)), quotient)
}

func (e Arith) truncatedDiv(x, y *ir.Value) (quotient, inexact *ir.Value) {
	quotient = e.Div(x, y)
	return quotient, e.Cmp(arith.CmpIPredicateNe, x, e.Mul(quotient, y, arith.IntegerOverflowFlagsNone))
}

func (e Arith) compareSigns(p arith.CmpIPredicate, x, y, zero *ir.Value) *ir.Value {
	return e.Cmp(p, e.Cmp(arith.CmpIPredicateSlt, x, zero), e.Cmp(arith.CmpIPredicateSlt, y, zero))
}

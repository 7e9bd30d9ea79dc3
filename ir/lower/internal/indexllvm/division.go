package indexllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// arithmetic builds the parts of a rounding division.
type arithmetic struct{ llvmconv.Builder }

func (a arithmetic) constant(v int64) *ir.Value    { return a.Int(a.Types.IndexType, v) }
func (a arithmetic) sub(x, y *ir.Value) *ir.Value  { return llvm.BuildSub(a.B, a.Loc, x, y).Res() }
func (a arithmetic) sdiv(x, y *ir.Value) *ir.Value { return llvm.BuildSDiv(a.B, a.Loc, x, y).Res() }
func (a arithmetic) and(x, y *ir.Value) *ir.Value  { return llvm.BuildAnd(a.B, a.Loc, x, y).Res() }

func (a arithmetic) compare(p llvm.ICmpPredicate, x, y *ir.Value) *ir.Value {
	return llvm.BuildICmp(a.B, a.Loc, p, x, y).Res()
}

func (a arithmetic) choose(condition, x, y *ir.Value) *ir.Value {
	return llvm.BuildSelect(a.B, a.Loc, condition, x, y).Res()
}

func division(divide func(a arithmetic, n, m *ir.Value) *ir.Value) func(*llvmconv.Rewriter, *ir.Operation) bool {
	return func(r *llvmconv.Rewriter, op *ir.Operation) bool {
		return r.Replace(op, divide(arithmetic{r.Builder}, r.Value(op.Operand(0)), r.Value(op.Operand(1))))
	}
}

// ceilDivSigned is (n - sign(m)) / m + 1 if the quotient is positive, and else -(-n / m).
func ceilDivSigned(a arithmetic, n, m *ir.Value) *ir.Value {
	zero, one, minusOne := a.constant(0), a.constant(1), a.constant(-1)
	mPositive := a.compare(llvm.ICmpPredicateSgt, m, zero)
	positive := a.Add(a.sdiv(a.Add(n, a.choose(mPositive, minusOne, one)), m), one)
	negative := a.sub(zero, a.sdiv(a.sub(zero, n), m))
	sameSign := a.compare(llvm.ICmpPredicateEq, a.compare(llvm.ICmpPredicateSgt, n, zero), mPositive)
	return a.choose(a.and(sameSign, a.compare(llvm.ICmpPredicateNe, n, zero)), positive, negative)
}

// ceilDivUnsigned is 0 if n is, and else (n - 1) / m + 1.
func ceilDivUnsigned(a arithmetic, n, m *ir.Value) *ir.Value {
	zero, one := a.constant(0), a.constant(1)
	quotient := a.Add(llvm.BuildUDiv(a.B, a.Loc, a.sub(n, one), m).Res(), one)
	return a.choose(a.compare(llvm.ICmpPredicateEq, n, zero), zero, quotient)
}

// floorDivSigned is -1 - (-sign(m) - n) / m if the quotient is negative, and else n / m.
func floorDivSigned(a arithmetic, n, m *ir.Value) *ir.Value {
	zero, one, minusOne := a.constant(0), a.constant(1), a.constant(-1)
	mNegative := a.compare(llvm.ICmpPredicateSlt, m, zero)
	negative := a.sub(minusOne, a.sdiv(a.sub(a.choose(mNegative, one, minusOne), n), m))
	positive := a.sdiv(n, m)
	otherSign := a.compare(llvm.ICmpPredicateNe, a.compare(llvm.ICmpPredicateSlt, n, zero), mNegative)
	return a.choose(a.and(otherSign, a.compare(llvm.ICmpPredicateNe, n, zero)), negative, positive)
}

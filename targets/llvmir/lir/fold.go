package lir

import (
	"math/bits"

	"github.com/goir-dev/goir/internal/num"
)

// maxExprDepth bounds the nesting of constants that folding adds to, and with
// it the recursion of whatever walks them.
const maxExprDepth = 10000

// isTooLarge reports whether folding k could take more than its text warrants.
func (k *Constant) isTooLarge() bool {
	return k.depth > maxExprDepth || k.typ.kind == VectorKind && k.typ.n > maxExpansion
}

// folder evaluates operations on constants, to the same results as LLVM's
// TargetFolder. Its methods return nil where an instruction is needed.
type folder struct {
	*Context
	layout *DataLayout // nil for the rules that hold on any target; see foldplain.go
}

// lanes applies op to each pair of elements of the vectors x and y, giving a
// vector of type t.
func (f folder) lanes(t *Type, x, y *Constant, op func(a, b *Constant) *Constant) *Constant {
	if a, b := f.SplatValue(x), f.SplatValue(y); a != nil && b != nil {
		if lane := op(a, b); lane != nil {
			return f.Splat(t, lane)
		}
		return nil
	}
	return f.build(t, func(i uint64) *Constant {
		if a, b := f.Element(x, i), f.Element(y, i); a != nil && b != nil {
			return op(a, b)
		}
		return nil
	})
}

// uniformInt returns the value of an integer, or of a vector of one integer.
func (f folder) uniformInt(k *Constant) (num.Int, bool) {
	if k.typ.kind == VectorKind {
		k = f.SplatValue(k)
	}
	if k == nil || k.kind != ConstInt {
		return num.Int{}, false
	}
	return k.Int(), true
}

func (f folder) negate(x *Constant) *Constant {
	switch {
	case x.isUndefined():
		return x
	case x.kind == ConstFloat:
		return f.Float(x.Float().Neg())
	case x.typ.kind == VectorKind:
		return f.lanes(x.typ, x, x, func(a, _ *Constant) *Constant { return f.negate(a) })
	}
	return nil
}

func isCommutative(op Opcode) bool {
	return op == Add || op == Mul || op == And || op == Or || op == Xor
}

func isDivision(op Opcode) bool { return op == UDiv || op == SDiv || op == URem || op == SRem }

// binary folds x op y. Wrapping flags do not make a result poison; they only
// stay on an expression.
func (f folder) binary(op Opcode, flags Flags, x, y *Constant) *Constant {
	if folded := f.simplify(op, x, y); folded != nil {
		return folded
	}
	if op == Add || op == Sub || op == Xor {
		return f.Expr(op, flags, x.typ, x, y)
	}
	return nil
}

func (f folder) simplify(op Opcode, x, y *Constant) *Constant {
	switch {
	case f.isIdentity(op, y):
		return x
	case (isCommutative(op) || op == FAdd || op == FMul) && f.isIdentity(op, x):
		return y
	case x.kind == ConstPoison || y.kind == ConstPoison:
		return f.Poison(x.typ)
	case (x.kind == ConstUndef || y.kind == ConstUndef) && !x.typ.isFixedVector():
		return f.withUndef(op, x, y)
	case x.kind == ConstInt && y.kind == ConstInt:
		if v, defined := evalInt(op, x.Int(), y.Int()); defined {
			return f.Int(v)
		}
		return f.Poison(x.typ)
	case x.kind == ConstFloat && y.kind == ConstFloat:
		return f.Float(evalFloat(op, x.Float(), y.Float()))
	case x.typ.kind == VectorKind:
		if isDivision(op) && y.IsZero() {
			return f.Poison(x.typ)
		}
		return f.lanes(x.typ, x, y, func(a, b *Constant) *Constant { return f.binary(op, 0, a, b) })
	case x.kind == ConstInt && isCommutative(op):
		return f.binary(op, 0, y, x)
	case x.IsZero() && (isDivision(op) || op == Shl || op == LShr || op == AShr):
		return x
	}
	return f.symbolic(op, x, y)
}

// isIdentity reports whether k, on the right, leaves the left operand as it is.
func (f folder) isIdentity(op Opcode, k *Constant) bool {
	if k.typ.kind == VectorKind {
		if k = f.SplatValue(k); k == nil {
			return false
		}
	}
	switch op {
	case Add, Sub, Or, Xor, Shl, LShr, AShr, FSub:
		return k.IsZero()
	case Mul, UDiv, SDiv:
		return k.kind == ConstInt && k.Int().IsOne()
	case And:
		return k.kind == ConstInt && k.Int().IsAllOnes()
	case FAdd:
		return k.kind == ConstFloat && k.Float().IsZero() && k.Float().IsNegative()
	case FMul, FDiv:
		return k.kind == ConstFloat && k.Float() == num.FloatFromFloat64(k.typ.Format(), 1)
	}
	return false
}

// withUndef folds an operation of which at least one operand is undef.
func (f folder) withUndef(op Opcode, x, y *Constant) *Constant {
	t, both := x.typ, x == y
	switch op {
	case Add, Sub:
		return f.Undef(t)
	case Xor:
		if !both {
			return f.Undef(t)
		}
	case And, Or, Mul:
		other := x
		if x.kind == ConstUndef {
			other = y
		}
		if v, ok := f.uniformInt(other); both || op == Mul && ok && v.Bit(0) {
			return f.Undef(t)
		}
		if op == Or {
			return f.Int64(t, -1)
		}
	case UDiv, SDiv, URem, SRem, Shl, LShr, AShr:
		if y.kind == ConstUndef || y.IsZero() {
			return f.Poison(t)
		}
	default:
		if both || op == FSub && f.isIdentity(FAdd, x) {
			return f.Undef(t)
		}
		return f.Splat(t, f.Float(num.NaN(t.Scalar().Format())))
	}
	return f.Zero(t)
}

func evalInt(op Opcode, x, y num.Int) (result num.Int, defined bool) {
	switch op {
	case Add:
		return x.Add(y), true
	case Sub:
		return x.Sub(y), true
	case Mul:
		return x.Mul(y), true
	case And:
		return x.And(y), true
	case Or:
		return x.Or(y), true
	case Xor:
		return x.Xor(y), true
	case Shl, LShr, AShr:
		if !y.IsUint64() || y.Uint64() >= uint64(x.Width()) {
			return x, false
		}
		if op == Shl {
			return x.Shl(uint(y.Uint64())), true
		}
		return x.Shr(uint(y.Uint64()), op == AShr), true
	}
	signed := op == SDiv || op == SRem
	if y.IsZero() || signed && !y.IsOne() && x.IsMinSigned() && y.IsAllOnes() {
		return x, false
	}
	if op == UDiv || op == SDiv {
		return x.Div(y, signed), true
	}
	return x.Rem(y, signed), true
}

func evalFloat(op Opcode, x, y num.Float) num.Float {
	switch op {
	case FAdd:
		return x.Add(y)
	case FSub:
		return x.Sub(y)
	case FMul:
		return x.Mul(y)
	case FDiv:
		return x.Div(y)
	}
	return x.Rem(y)
}

// symbolic folds a scalar operation of which an operand is an expression.
func (f folder) symbolic(op Opcode, x, y *Constant) *Constant {
	t := x.typ
	if y.kind == ConstInt {
		switch v := y.Int(); {
		case v.IsZero() && (op == Mul || op == And), v.IsAllOnes() && op == Or:
			return y
		case v.IsZero() && isDivision(op):
			return f.Poison(t)
		case v.IsOne() && (op == URem || op == SRem):
			return f.Zero(t)
		case op == And && v.BitLen() <= f.knownLowZeros(x):
			return f.Zero(t)
		case op == And && v.Not().BitLen() <= f.knownLowZeros(x):
			return x
		}
	}
	if op == And && f.knownLowZeros(x) >= t.Width() {
		return x
	}
	if op == Sub && f.layout != nil {
		g, i := f.globalOffset(x)
		if h, j := f.globalOffset(y); g != nil && g == h {
			return f.Int(i.Resize(t.Width(), false).Sub(j.Resize(t.Width(), false)))
		}
	}
	if x.op == op && isCommutative(op) { // (a op b) op y, where b op y may fold
		if inner := f.binary(op, 0, x.operands[1], y); inner.op != op {
			return f.binary(op, 0, x.operands[0], inner)
		}
	}
	if t.IsInt(1) {
		switch op {
		case Add, Sub:
			return f.binary(Xor, 0, x, y)
		case Shl, LShr, AShr, UDiv, SDiv:
			return x
		case URem, SRem:
			return f.Zero(t)
		}
	}
	return nil
}

// knownLowZeros returns how many low bits of an address, as an integer, are
// zero because of its alignment.
func (f folder) knownLowZeros(k *Constant) int {
	g, offset := f.globalOffset(k)
	if g == nil {
		return 0
	}
	return min(bits.TrailingZeros64(max(f.addressAlign(g).Bytes(), 1)), offset.TrailingZeros())
}

func (f folder) addressAlign(g *Global) Align {
	switch v := g.variable; {
	case g.function != nil && f.layout.functionAlignCounts:
		return max(f.layout.functionPointer, g.Align)
	case g.function != nil:
		return f.layout.functionPointer
	case v == nil || g.Align != 0 || !f.layout.IsSized(g.valueType):
		return g.Align
	case v.Init == nil || g.Linkage != External && !g.Linkage.IsLocal():
		return f.layout.ABIAlign(g.valueType)
	case f.layout.BitSize(g.valueType) > 128:
		return max(f.layout.PreferredAlign(g.valueType), AlignOf(16))
	}
	return f.layout.PreferredAlign(g.valueType)
}

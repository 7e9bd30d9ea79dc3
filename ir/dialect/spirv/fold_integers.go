package spirv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// An outcome is what an operation on two integers or booleans gives in a special case.
type outcome uint8

const (
	unknown outcome = iota
	firstOperand
	secondOperand
	allZeros
	allOnes
)

// A calculation computes one element, or declines.
type calculation func(x, y ir.Int) (ir.Int, bool)

// A binaryFolder folds an operation on two integers or booleans, or on vectors of them.
type binaryFolder struct {
	// same is for equal operands, and the others for a second operand that is all zeros, 1, or all ones.
	same, zero, one, ones outcome
	// calculate may be nil.
	calculate calculation
}

func attachIntegerFolders(h *rewrite.DialectHooks) {
	less := func(order int) bool { return order < 0 }
	atMost := func(order int) bool { return order <= 0 }
	greater := func(order int) bool { return order > 0 }
	atLeast := func(order int) bool { return order >= 0 }
	equal := comparison(false, func(order int) bool { return order == 0 })
	unequal := comparison(false, func(order int) bool { return order != 0 })
	for kind, f := range map[Kind]binaryFolder{
		KindIAdd: {zero: firstOperand, calculate: total(ir.Int.Add)},
		KindISub: {same: allZeros, calculate: total(ir.Int.Sub)},
		KindIMul: {zero: secondOperand, one: firstOperand, calculate: total(ir.Int.Mul)},
		KindSDiv: {one: firstOperand, calculate: division(ir.Int.Div, true)},
		KindUDiv: {one: firstOperand, calculate: division(ir.Int.Div, false)},
		KindSRem: {one: allZeros, calculate: division(ir.Int.Rem, true)},
		KindSMod: {one: allZeros, calculate: division(modulo, true)},
		KindUMod: {one: allZeros, calculate: division(ir.Int.Rem, false)},

		KindBitwiseOr:            {same: firstOperand, zero: firstOperand, ones: secondOperand, calculate: total(ir.Int.Or)},
		KindBitwiseXor:           {same: allZeros, zero: firstOperand, calculate: total(ir.Int.Xor)},
		KindShiftLeftLogical:     shift(ir.Int.Shl),
		KindShiftRightArithmetic: shift(func(x ir.Int, n uint) ir.Int { return x.Shr(n, true) }),
		KindShiftRightLogical:    shift(func(x ir.Int, n uint) ir.Int { return x.Shr(n, false) }),

		KindLogicalAnd:      {zero: allZeros, ones: firstOperand},
		KindLogicalOr:       {zero: firstOperand, ones: allOnes},
		KindLogicalEqual:    equal,
		KindLogicalNotEqual: {same: allZeros, zero: firstOperand, calculate: unequal.calculate},

		KindIEqual: equal, KindINotEqual: unequal,
		KindSLessThan: comparison(true, less), KindSLessThanEqual: comparison(true, atMost),
		KindULessThan: comparison(false, less), KindULessThanEqual: comparison(false, atMost),
		KindSGreaterThan: comparison(true, greater), KindSGreaterThanEqual: comparison(true, atLeast),
		KindUGreaterThan: comparison(false, greater), KindUGreaterThanEqual: comparison(false, atLeast),
	} {
		h.Op(int(kind)).Fold = f.fold
	}
	h.Op(int(KindBitwiseAnd)).Fold = foldBitwiseAnd
	h.Op(int(KindSNegate)).Fold = foldNegate
	h.Op(int(KindNot)).Fold = foldNot
	h.Op(int(KindLogicalNot)).Fold = foldNot
}

func total(f func(x, y ir.Int) ir.Int) calculation {
	return func(x, y ir.Int) (ir.Int, bool) { return f(x, y), true }
}

func division(f func(x, y ir.Int, signed bool) ir.Int, signed bool) calculation {
	return func(x, y ir.Int) (ir.Int, bool) {
		return f(x, y, signed), !y.IsZero() && (!signed || !x.IsMinSigned() || !y.IsAllOnes())
	}
}

// modulo returns the remainder that has the sign of y.
func modulo(x, y ir.Int, signed bool) ir.Int {
	rest := x.Rem(y, signed)
	if !rest.IsZero() && rest.IsNegative() != y.IsNegative() {
		return rest.Add(y)
	}
	return rest
}

func shift(f func(x ir.Int, n uint) ir.Int) binaryFolder {
	return binaryFolder{zero: firstOperand, calculate: func(x, y ir.Int) (ir.Int, bool) {
		if y.Uint64() >= uint64(x.Width()) {
			return x, false
		}
		return f(x, uint(y.Uint64())), true
	}}
}

func comparison(signed bool, holds func(order int) bool) binaryFolder {
	f := binaryFolder{same: allZeros, calculate: func(x, y ir.Int) (ir.Int, bool) {
		return constfold.Bool(holds(x.Cmp(y, signed))), true
	}}
	if holds(0) {
		f.same = allOnes
	}
	return f
}

func (f binaryFolder) special(op *ir.Operation, second ir.Attribute) outcome {
	switch y, ok := constfold.Splat[ir.Int](second); {
	case op.Operand(0) == op.Operand(1) && f.same != unknown:
		return f.same
	case ok && y.IsZero():
		return f.zero
	case ok && y.IsOne() && f.one != unknown:
		return f.one
	case ok && y.IsAllOnes():
		return f.ones
	}
	return unknown
}

func (f binaryFolder) fold(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	t := op.Result(0).Type()
	switch special := f.special(op, constants[1]); {
	case special == firstOperand:
		return sameTyped(op, op.Operand(0))
	case special == secondOperand:
		return sameTyped(op, op.Operand(1))
	case ir.Is[*CooperativeMatrixType](t):
	case special == allZeros:
		return rewrite.ToAttr(constfold.Integer(t, 0))
	case special == allOnes:
		return rewrite.ToAttr(constfold.Integer(t, -1))
	case f.calculate != nil:
		return rewrite.ToAttr(constfold.Binary(t, constants[0], constants[1], f.calculate))
	}
	return rewrite.Folded{}
}

// sameTyped folds op to v, unless they differ in signedness.
func sameTyped(op *ir.Operation, v *ir.Value) rewrite.Folded {
	if v.Type() != op.Result(0).Type() {
		return rewrite.Folded{}
	}
	return rewrite.ToValue(v)
}

func foldBitwiseAnd(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	mask, ok := constfold.Splat[ir.Int](constants[1])
	if extension := definition(op.Operand(0), KindUConvert); ok && extension != nil {
		if width := ir.BitWidth(ir.ElemOrSelf(extension.Operand(0).Type())); width > 0 && mask.Resize(width, false).IsAllOnes() {
			return sameTyped(op, op.Operand(0))
		}
	}
	f := binaryFolder{same: firstOperand, zero: secondOperand, ones: firstOperand, calculate: total(ir.Int.And)}
	return f.fold(op, constants)
}

func isZero(v *ir.Value) bool {
	x, ok := constfold.Splat[ir.Int](rewrite.Constant(v))
	return ok && x.IsZero()
}

func foldUnary(op *ir.Operation, constant ir.Attribute, f func(ir.Int) ir.Int) rewrite.Folded {
	t := op.Result(0).Type()
	if ir.Is[*CooperativeMatrixType](t) {
		return rewrite.Folded{}
	}
	return rewrite.ToAttr(constfold.Unary(t, constant, func(x ir.Int) (ir.Int, bool) { return f(x), true }))
}

func foldNegate(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if inner := definition(op.Operand(0), KindSNegate); inner != nil {
		return sameTyped(op, inner.Operand(0))
	}
	return foldUnary(op, constants[0], ir.Int.Neg)
}

func foldNot(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if inner := definition(op.Operand(0), KindOf(op)); inner != nil {
		return sameTyped(op, inner.Operand(0))
	}
	return foldUnary(op, constants[0], ir.Int.Not)
}

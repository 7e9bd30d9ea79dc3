package arith

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// calculate folds a binary operation whose operands are constants that f accepts.
func calculate[X constfold.Scalar](op *ir.Operation, constants []ir.Attribute, f func(x, y X) (X, bool)) rewrite.Folded {
	return rewrite.ToAttr(constfold.Binary(resultType(op), constants[0], constants[1], f))
}

// calculateTotal is calculate for a function that accepts all operands.
func calculateTotal[X constfold.Scalar](op *ir.Operation, constants []ir.Attribute, f func(x, y X) X) rewrite.Folded {
	return calculate(op, constants, func(x, y X) (X, bool) { return f(x, y), true })
}

// toZero folds op to zero, unless its shape is dynamic.
func toZero(op *ir.Operation) rewrite.Folded {
	return rewrite.ToAttr(constfold.Integer(resultType(op), 0))
}

func foldAddI(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if isZero(constants[1]) {
		return rewrite.ToValue(op.Operand(0))
	}
	for i := range 2 { // (a - b) + b
		if sub := madeBy(op.Operand(i), KindSubI); sub != nil && sub.Operand(1) == op.Operand(1-i) {
			return rewrite.ToValue(sub.Operand(0))
		}
	}
	return calculateTotal(op, constants, ir.Int.Add)
}

func foldSubI(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	lhs, rhs := sides(op)
	switch {
	case lhs == rhs:
		return toZero(op)
	case isZero(constants[1]):
		return rewrite.ToValue(lhs)
	}
	if a := partner(madeBy(lhs, KindAddI), rhs); a != nil { // (a + b) - b
		return rewrite.ToValue(a)
	}
	return calculateTotal(op, constants, ir.Int.Sub)
}

func foldMulI(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	switch {
	case isZero(constants[1]):
		return rewrite.ToValue(op.Operand(1))
	case isOne(constants[1]):
		return rewrite.ToValue(op.Operand(0))
	}
	return calculateTotal(op, constants, ir.Int.Mul)
}

// setBoth gives the results of an operation that has two, and reports whether both are known.
func setBoth(results []rewrite.Folded, first, second rewrite.Folded) bool {
	if !first.OK() || !second.OK() {
		return false
	}
	results[0], results[1] = first, second
	return true
}

func foldAddExtended(op *ir.Operation, constants []ir.Attribute, results []rewrite.Folded) bool {
	carryType := op.Result(1).Type()
	if isZero(constants[1]) {
		return setBoth(results, rewrite.ToValue(op.Operand(0)), rewrite.ToAttr(constfold.Integer(carryType, 0)))
	}
	carry := constfold.Binary(carryType, constants[0], constants[1], func(x, y ir.Int) (ir.Int, bool) {
		return constfold.Bool(x.AddOverflows(y, asUnsigned)), true
	})
	return setBoth(results, calculateTotal(op, constants, ir.Int.Add), rewrite.ToAttr(carry))
}

func foldMulExtended(op *ir.Operation, constants []ir.Attribute, results []rewrite.Folded) bool {
	signed := KindOf(op) == KindMulSIExtended
	switch {
	case isZero(constants[1]):
		return setBoth(results, rewrite.ToAttr(constants[1]), rewrite.ToAttr(constants[1]))
	case !signed && isOne(constants[1]):
		return setBoth(results, rewrite.ToValue(op.Operand(0)), toZero(op))
	}
	high := calculateTotal(op, constants, func(x, y ir.Int) ir.Int { return x.MulHigh(y, signed) })
	return setBoth(results, calculateTotal(op, constants, ir.Int.Mul), high)
}

// foldQuotient folds a division by one, or one of constants that divide accepts.
func foldQuotient(op *ir.Operation, constants []ir.Attribute, divide func(x, y ir.Int) (ir.Int, bool)) rewrite.Folded {
	if isOne(constants[1]) {
		return rewrite.ToValue(op.Operand(0))
	}
	return calculate(op, constants, divide)
}

func foldDiv(signed bool) rewrite.FoldFunc {
	divide := func(x, y ir.Int) (ir.Int, bool) { return x.Div(y, signed), !x.DivFails(y, signed) }
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		product := madeBy(op.Operand(0), KindMulI)
		a := partner(product, op.Operand(1))
		if a != nil && overflowFlags(product)&noWrap(signed) != 0 && !isOne(constants[1]) { // a * b / b
			return rewrite.ToValue(a)
		}
		return foldQuotient(op, constants, divide)
	}
}

func foldCeilDiv(signed bool) rewrite.FoldFunc {
	divide := func(x, y ir.Int) (ir.Int, bool) {
		// MLIR leaves the most negative value alone, even where the quotient exists.
		awkward := signed && !x.IsZero() && (x.IsMinSigned() || y.IsMinSigned())
		return x.CeilDiv(y, signed), !y.IsZero() && !awkward
	}
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		return foldQuotient(op, constants, divide)
	}
}

func foldFloorDiv(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	return foldQuotient(op, constants, func(x, y ir.Int) (ir.Int, bool) { return x.FloorDiv(y), !x.DivFails(y, asSigned) })
}

func foldRem(signed bool) rewrite.FoldFunc {
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		if isOne(constants[1]) {
			return toZero(op)
		}
		return calculate(op, constants, func(x, y ir.Int) (ir.Int, bool) { return x.Rem(y, signed), !y.IsZero() })
	}
}

func isLeast(x ir.Int, signed bool) bool { return signed && x.IsMinSigned() || !signed && x.IsZero() }

// foldExtreme folds a minimum or a maximum, whichever pick is.
func foldExtreme(pick func(x, y ir.Int, signed bool) ir.Int, signed bool) rewrite.FoldFunc {
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		lhs, rhs := sides(op)
		if lhs == rhs {
			return rewrite.ToValue(rhs)
		}
		// The ends of the range are each other's complements: one always wins, and the other never does.
		if y, ok := constfold.Splat[ir.Int](constants[1]); ok && (isLeast(y, signed) || isLeast(y.Not(), signed)) {
			if pick(y, y.Not(), signed) == y {
				return rewrite.ToValue(rhs)
			}
			return rewrite.ToValue(lhs)
		}
		return calculateTotal(op, constants, func(x, y ir.Int) ir.Int { return pick(x, y, signed) })
	}
}

func foldAndI(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	lhs, rhs := sides(op)
	switch {
	case isZero(constants[1]):
		return rewrite.ToValue(rhs)
	case isAllOnes(constants[1]):
		return rewrite.ToValue(lhs)
	case complemented(rhs) == lhs, complemented(lhs) == rhs:
		return toZero(op)
	case partner(madeBy(lhs, KindAndI), rhs) != nil:
		return rewrite.ToValue(lhs)
	case partner(madeBy(rhs, KindAndI), lhs) != nil:
		return rewrite.ToValue(rhs)
	}
	return calculateTotal(op, constants, ir.Int.And)
}

func foldOrI(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	lhs, rhs := sides(op)
	switch {
	case isZero(constants[1]):
		return rewrite.ToValue(lhs)
	case isAllOnes(constants[1]):
		return rewrite.ToAttr(constants[1])
	case complemented(rhs) == lhs:
		return rewrite.ToValue(rhs.DefiningOp().Operand(1))
	case complemented(lhs) == rhs:
		return rewrite.ToValue(lhs.DefiningOp().Operand(1))
	}
	return calculateTotal(op, constants, ir.Int.Or)
}

func foldXOrI(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	switch {
	case isZero(constants[1]):
		return rewrite.ToValue(op.Operand(0))
	case op.Operand(0) == op.Operand(1):
		return toZero(op)
	}
	for i := range 2 { // (a ^ b) ^ b
		if a := partner(madeBy(op.Operand(i), KindXOrI), op.Operand(1-i)); a != nil {
			return rewrite.ToValue(a)
		}
	}
	return calculateTotal(op, constants, ir.Int.Xor)
}

func foldShift(shift func(x ir.Int, n uint) ir.Int) rewrite.FoldFunc {
	bounded := func(x, n ir.Int) (ir.Int, bool) {
		if !n.IsUint64() || n.Uint64() >= uint64(x.Width()) {
			return x, false
		}
		return shift(x, uint(n.Uint64())), true
	}
	return func(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
		if isZero(constants[1]) {
			return rewrite.ToValue(op.Operand(0))
		}
		return calculate(op, constants, bounded)
	}
}

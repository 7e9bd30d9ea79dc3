package spirv

import "github.com/goir-dev/goir/ir"

// verifyExtended checks an operation whose result is a pair of its operands' type.
func verifyExtended(op *ir.Operation) error {
	pair := op.Result(0).Type().(*StructType)
	if pair.Len() != 2 || pair.Member(0) != pair.Member(1) || !allOfType(op.Operands(), pair.Member(0)) {
		return op.Errorf("result must be a struct of two members that have the type of both operands")
	}
	return nil
}

func verifyFrexpStruct(op *ir.Operation) error {
	t, pair := op.Operand(0).Type(), op.Result(0).Type().(*StructType)
	if pair.Len() != 2 || pair.Member(0) != t {
		return op.Errorf("result must be a struct of two members, the first of type '%s'", t)
	}
	exponent := pair.Member(1)
	if elem, ok := scalarOf(exponent).(*ir.IntegerType); !ok || elem.Width() != 32 {
		return op.Errorf("the exponent must be made of 32-bit integers, unlike '%s'", exponent)
	}
	return checkExponentShape(op, t, exponent)
}

func verifyLdexp(op *ir.Operation) error {
	ldexp := GLLdexpOp{op}
	return checkExponentShape(op, ldexp.X().Type(), ldexp.Exp().Type())
}

func checkExponentShape(op *ir.Operation, significand, exponent ir.Type) error {
	if ir.Is[*ir.VectorType](significand) != ir.Is[*ir.VectorType](exponent) ||
		componentsOf(significand) != componentsOf(exponent) {
		return op.Errorf("the exponent '%s' must have the shape of '%s'", exponent, significand)
	}
	return nil
}

// verifyIntegerDot checks any of the integer dot products, whose one attribute is the format of packed operands.
func verifyIntegerDot(op *ir.Operation) error {
	factor, result := op.Operand(0).Type(), op.Result(0).Type()
	switch packed, hasFormat := ir.Is[*ir.IntegerType](factor), op.Slot(SlotSDotFormat) != nil; {
	case packed && !hasFormat:
		return op.Errorf("needs a packed vector format for operands of type '%s'", factor)
	case packed && totalWidth(factor) != 32:
		return op.Errorf("packed operands must have 32 bits, unlike '%s'", factor)
	case !packed && hasFormat:
		return op.Errorf("cannot have a packed vector format for operands of type '%s'", factor)
	case totalWidth(factor) > totalWidth(result):
		return op.Errorf("result '%s' is narrower than the %d bits of an operand", result, totalWidth(factor))
	}
	return nil
}

// A grid is a matrix, a vector or a scalar as a factor of a product.
type grid struct {
	rows, columns int64
	elem          ir.Type
}

// gridOf takes a vector as a column.
func gridOf(v *ir.Value) grid {
	if m, ok := v.Type().(*MatrixType); ok {
		return grid{int64(m.Rows()), int64(m.columns), m.Elem()}
	}
	return grid{componentsOf(v.Type()), 1, ir.ElemOrSelf(v.Type())}
}

func (g grid) transposed() grid { return grid{g.columns, g.rows, g.elem} }

func verifyTranspose(op *ir.Operation) error {
	if gridOf(op.Operand(0)).transposed() != gridOf(op.Result(0)) {
		return op.Errorf("'%s' is not the transpose of '%s'", op.Result(0).Type(), op.Operand(0).Type())
	}
	return nil
}

// verifyMatrixProduct checks a matrix times a matrix or a column.
func verifyMatrixProduct(op *ir.Operation) error {
	return checkProduct(op, gridOf(op.Operand(0)), gridOf(op.Operand(1)), gridOf(op.Result(0)))
}

func verifyVectorTimesMatrix(op *ir.Operation) error {
	row, result := gridOf(op.Operand(0)).transposed(), gridOf(op.Result(0)).transposed()
	return checkProduct(op, row, gridOf(op.Operand(1)), result)
}

func checkProduct(op *ir.Operation, left, right, result grid) error {
	switch {
	case left.columns != right.rows:
		return op.Errorf("cannot multiply %d columns by %d rows", left.columns, right.rows)
	case result.rows != left.rows || result.columns != right.columns:
		return op.Errorf("the product has %d rows and %d columns, unlike '%s'",
			left.rows, right.columns, op.Result(0).Type())
	case left.elem != result.elem || right.elem != result.elem:
		return op.Errorf("the factors and the product must have one element type")
	}
	return nil
}

// verifyScaling checks a vector or a matrix times a scalar.
func verifyScaling(op *ir.Operation) error {
	if t := op.Operand(0).Type(); op.Result(0).Type() != t {
		return wrongResult(op, t)
	}
	if got, want := op.Operand(1).Type(), gridOf(op.Operand(0)).elem; got != want {
		return op.Errorf("the scalar must have type '%s', not '%s'", want, got)
	}
	return nil
}

func verifyCooperativeMulAdd(op *ir.Operation) error {
	var matrices [3]*CooperativeMatrixType
	integers := true
	for i, use := range [...]CooperativeMatrixUseKHR{
		CooperativeMatrixUseKHRMatrixA, CooperativeMatrixUseKHRMatrixB, CooperativeMatrixUseKHRMatrixAcc,
	} {
		if matrices[i] = op.Operand(i).Type().(*CooperativeMatrixType); matrices[i].use != use {
			return op.Errorf("operand #%d must be of use '%s'", i, use)
		}
		integers = integers && ir.Is[*ir.IntegerType](matrices[i].elem)
	}
	switch a, b, c := matrices[0], matrices[1], matrices[2]; {
	case a.scope != b.scope || a.scope != c.scope:
		return op.Errorf("the matrices must have one scope")
	case a.Columns() != b.Rows() || a.Rows() != c.Rows() || b.Columns() != c.Columns():
		return op.Errorf("cannot multiply %dx%d by %dx%d and add %dx%d",
			a.Rows(), a.Columns(), b.Rows(), b.Columns(), c.Rows(), c.Columns())
	case !integers && (KHRCooperativeMatrixMulAddOp{op}).MatrixOperandsAttr() != nil:
		return op.Errorf("matrix operands are for matrices of integers alone")
	}
	return nil
}

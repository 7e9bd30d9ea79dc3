package arith

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
)

func verifyConstant(op *ir.Operation) error {
	if fault := constantFault(op.Slot(0), op.Result(0).Type()); fault != "" {
		return op.Errorf("%s", fault)
	}
	return nil
}

// constantFault returns why a constant of type t cannot hold a value of that type, or "".
func constantFault(value ir.Attribute, t ir.Type) string {
	if ir.Is[*ir.IntegerType](t) && !ods.IsSignless(t) {
		return "integer return type must be signless"
	}
	if !ir.Is[*ir.IntegerAttr](value) && !ir.Is[*ir.FloatAttr](value) && !ir.Is[ir.ElementsAttr](value) {
		return "value must be an integer, float, or elements attribute"
	}
	if v, ok := t.(*ir.VectorType); ok && v.Scalable() {
		if splat, ok := value.(interface{ IsSplat() bool }); !ok || !splat.IsSplat() {
			return "gives a scalable vector, so all its elements must be one value"
		}
	}
	return ""
}

func verifySelect(op *ir.Operation) error {
	condition, result := op.Operand(0).Type(), op.Result(0).Type()
	switch {
	case ir.IsSignlessInt(condition, 1):
	case !ods.HasValueSemantics(result):
		return op.Errorf("expected condition to be a signless i1, but got %s", condition)
	case condition != boolLike(result):
		return op.Errorf("expected condition type to have the same shape as the result type, expected %s, but got %s",
			boolLike(result), condition)
	}
	return nil
}

// castTypes returns the types of a cast's first operand and of its result.
func castTypes(op *ir.Operation) (from, to ir.Type) { return op.Operand(0).Type(), op.Result(0).Type() }

// checkCast refuses a cast unless its elements are compatible and its tensors have one encoding.
func checkCast(op *ir.Operation, compatible bool) error {
	from, to := castTypes(op)
	a, b := ods.As[*ir.TensorType](from), ods.As[*ir.TensorType](to)
	if !compatible || a != nil && b != nil && a.Ranked() && b.Ranked() && a.Encoding() != b.Encoding() {
		return op.Errorf("operand type %s and result type %s are cast incompatible", from, to)
	}
	return nil
}

func verifyExtension(op *ir.Operation) error {
	from, to := castTypes(op)
	return checkCast(op, elemWidth(from) < elemWidth(to))
}

func verifyTruncation(op *ir.Operation) error {
	from, to := castTypes(op)
	return checkCast(op, elemWidth(from) > elemWidth(to))
}

func verifyConversion(op *ir.Operation) error { return checkCast(op, true) }

func verifyIndexCast(op *ir.Operation) error {
	from, to := castTypes(op)
	return checkCast(op, ir.Is[*ir.IndexType](ir.ElemOrSelf(from)) != ir.Is[*ir.IndexType](ir.ElemOrSelf(to)))
}

func verifyBitcast(op *ir.Operation) error {
	from, to := castTypes(op)
	return checkCast(op, elemWidth(from) == elemWidth(to))
}

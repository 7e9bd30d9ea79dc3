package arith

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// toBool folds a comparison to one answer for all elements.
func toBool(op *ir.Operation, answer bool) rewrite.Folded {
	return rewrite.ToAttr(constfold.Attr(resultType(op), constfold.Bool(answer)))
}

func foldCmpI(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	lhs, rhs := sides(op)
	predicate := CmpIOp{op}.Predicate()
	holds := intOutcomes[predicate]
	if lhs == rhs {
		return toBool(op, holds&equal != 0)
	}
	if predicate == CmpIPredicateNe && isZero(constants[1]) {
		if ext := extended(lhs); ext != nil && ext.Operand(0).Type() == resultType(op) {
			return rewrite.ToValue(ext.Operand(0))
		}
		if lhs.Type() == resultType(op) {
			return rewrite.ToValue(lhs)
		}
	}
	if predicate == CmpIPredicateEq && isOne(constants[1]) && lhs.Type() == resultType(op) {
		return rewrite.ToValue(lhs)
	}
	if constants[0] != nil && constants[1] == nil {
		CmpIOp{op}.SetPredicate(intPredicate(holds.mirrored(), predicate.isSigned()))
		op.SetOperand(0, rhs)
		op.SetOperand(1, lhs)
		return rewrite.InPlace(op)
	}
	if constfold.IsPoison(constants[0]) || constfold.IsPoison(constants[1]) {
		return rewrite.Folded{}
	}
	return calculateTotal(op, constants, func(x, y ir.Int) ir.Int {
		return constfold.Bool(holds&outcomeOf(x.Cmp(y, predicate.isSigned())) != 0)
	})
}

func foldCmpF(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	holds := floatOutcomes[CmpFOp{op}.Predicate()]
	x, _ := constants[0].(*ir.FloatAttr)
	y, _ := constants[1].(*ir.FloatAttr)
	switch {
	case x != nil && x.Value().IsNaN(), y != nil && y.Value().IsNaN():
		return toBool(op, holds&unordered != 0)
	case x == nil || y == nil:
		return rewrite.Folded{}
	}
	order, _ := x.Value().Cmp(y.Value())
	return toBool(op, holds&outcomeOf(order) != 0)
}

func foldSelect(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	condition, yes, no := op.Operand(0), op.Operand(1), op.Operand(2)
	switch {
	case yes == no, isOne(constants[0]):
		return rewrite.ToValue(yes)
	case isZero(constants[0]), constfold.IsPoison(constants[1]):
		return rewrite.ToValue(no)
	case constfold.IsPoison(constants[2]):
		return rewrite.ToValue(yes)
	case ir.IsSignlessInt(resultType(op), 1) && isOne(constants[1]) && isZero(constants[2]):
		return rewrite.ToValue(condition)
	}
	if cmp := madeBy(condition, KindCmpI); partner(cmp, yes) == no { // Where they are equal, either will do.
		switch (CmpIOp{cmp}).Predicate() {
		case CmpIPredicateEq:
			return rewrite.ToValue(no)
		case CmpIPredicateNe:
			return rewrite.ToValue(yes)
		}
	}
	return rewrite.ToAttr(selectElements(constants))
}

// selectElements returns the result of a select of three dense constants, or nil.
func selectElements(constants []ir.Attribute) ir.Attribute {
	mask, _ := constants[0].(*ir.DenseAttr)
	yes, _ := constants[1].(*ir.DenseAttr)
	no, _ := constants[2].(*ir.DenseAttr)
	if mask == nil || yes == nil || no == nil {
		return nil
	}
	size := ir.StorageSize(yes.ShapedType().Elem())
	var data []byte
	for i := range int(mask.Len()) {
		from := yes
		if mask.Bits(i).IsZero() {
			from = no
		}
		if from.IsSplat() {
			data = append(data, from.Data()...)
		} else {
			data = append(data, from.Data()[i*size:][:size]...)
		}
	}
	return ir.NewDense(yes.ShapedType(), data)
}

package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
)

func isRankedTensor(t ir.Type) bool {
	ranked, ok := t.(*ir.TensorType)
	return ok && ranked.Ranked()
}

func keepsElementType(op *ir.Operation) bool {
	return ir.ElemOrSelf(op.Operand(0).Type()) == ir.ElemOrSelf(op.Operand(1).Type())
}

func isIncreasing(a ir.Attribute) bool {
	if !ods.IsDenseArray(a, 64) {
		return false
	}
	list := a.(*ir.DenseArrayAttr).Int64s()
	for i := 1; i < len(list); i++ {
		if list[i-1] >= list[i] {
			return false
		}
	}
	return true
}

// isI64List returns the test for dense elements that are n integers of 64 bits.
func isI64List(n int64) func(ir.Attribute) bool {
	return func(a ir.Attribute) bool {
		if !ods.IsDenseInts(a) {
			return false
		}
		t := ods.TypeOf(a).(ir.ShapedType)
		return ir.IsSignlessInt(t.Elem(), 64) && slices.Equal(t.Shape(), []int64{n})
	}
}

// ones returns the default strides or dilations.
func ones(c *ir.Context, n int64) ir.Attribute {
	return ir.NewDenseFromAttrs(ir.NewTensorType([]int64{n}, c.Int(64), nil), c.I64(1))
}

package tensor

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// maxElements limits the operands of a from_elements, whose types are listed before they are counted.
const maxElements = 1 << 22

func isRanked(t ir.Type) bool {
	tensor, ok := t.(*ir.TensorType)
	return ok && tensor.Ranked()
}

func isUnranked(t ir.Type) bool { return ir.Is[*ir.TensorType](t) && !isRanked(t) }

func isStatic(t ir.Type) bool { return isRanked(t) && ir.HasStaticShape(t.(*ir.TensorType)) }

// elementTypes returns the type of each element of a static tensor.
func elementTypes(t ir.Type) []ir.Type {
	if !isStatic(t) {
		return nil
	}
	tensor := t.(*ir.TensorType)
	return slices.Repeat([]ir.Type{tensor.Elem()}, int(min(ir.NumElements(tensor), maxElements)))
}

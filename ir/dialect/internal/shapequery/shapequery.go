// Package shapequery folds the operations that ask a memref or a tensor for its rank or for a size.
package shapequery

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// FoldRank is the folder of a rank operation.
func FoldRank(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	if t := sourceType(op); t.Ranked() {
		return rewrite.ToAttr(ir.NewInteger(op.Context().Index(), int64(len(t.Shape()))))
	}
	return rewrite.Folded{}
}

// KnownDim returns the dimension that a dim operation asks for, if that is a constant and the source is known to have it.
func KnownDim(op *ir.Operation) (int, bool) {
	dim, ok := rewrite.ConstantInt64(op.Operand(1))
	return int(dim), ok && dim >= 0 && dim < int64(len(sourceType(op).Shape()))
}

func sourceType(op *ir.Operation) ir.ShapedType { return op.Operand(0).Type().(ir.ShapedType) }

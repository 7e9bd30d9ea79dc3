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

// FoldDim is the folder of a dim operation. A size that the type leaves open goes to dynamic, with the source's shape.
func FoldDim(op *ir.Operation, dynamic func(op *ir.Operation, shape []int64, dim int) rewrite.Folded) rewrite.Folded {
	dim, ok := KnownDim(op)
	if !ok {
		return rewrite.Folded{}
	}
	shape := sourceType(op).Shape()
	if shape[dim] == ir.Dynamic {
		return dynamic(op, shape, dim)
	}
	return rewrite.ToAttr(ir.NewInteger(op.Context().Index(), shape[dim]))
}

func sourceType(op *ir.Operation) ir.ShapedType { return op.Operand(0).Type().(ir.ShapedType) }

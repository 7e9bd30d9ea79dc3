package tensor

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/reshape"
	"github.com/goir-dev/goir/ir/internal/strided"
)

// typeOf returns the type of a value that is known to be a tensor.
func typeOf(v *ir.Value) *ir.TensorType { return v.Type().(*ir.TensorType) }

// endTypes returns the types of the first operand and the first result, which are known to be tensors.
func endTypes(op *ir.Operation) (source, result *ir.TensorType) {
	return typeOf(op.Operand(0)), typeOf(op.Result(0))
}

// withShape returns t with another shape.
func withShape(t *ir.TensorType, shape []int64) *ir.TensorType {
	return ir.NewTensorType(shape, t.Elem(), t.Encoding())
}

// compatibleShapes reports whether tensors of two types may have the same shape at run time.
func compatibleShapes(a, b *ir.TensorType) bool {
	return !a.Ranked() || !b.Ranked() || slices.EqualFunc(a.Shape(), b.Shape(), strided.Compatible)
}

// canCast reports whether a cast may turn one type into the other.
func canCast(a, b *ir.TensorType) bool { return a.Elem() == b.Elem() && compatibleShapes(a, b) }

// groupsOf returns the reassociation of an expand_shape or a collapse_shape.
func groupsOf(op *ir.Operation) reshape.Groups {
	if KindOf(op) == KindExpandShape {
		return reshape.GroupsOf(ExpandShapeOp{op}.Reassociation())
	}
	return reshape.GroupsOf(CollapseShapeOp{op}.Reassociation())
}

// sliceView returns the view of an extract_slice, an insert_slice or a parallel_insert_slice.
func sliceView(op *ir.Operation) mixed.SliceOp {
	switch KindOf(op) {
	case KindExtractSlice:
		return ExtractSliceOp{op}
	case KindInsertSlice:
		return InsertSliceOp{op}
	default:
		return ParallelInsertSliceOp{op}
	}
}

func sliceOf(op *ir.Operation) mixed.Slice { return mixed.SliceOf(sliceView(op)) }

// paddedShape returns a shape with amounts added at both ends of each dimension.
func paddedShape(shape, low, high []int64) []int64 {
	padded := make([]int64, len(shape))
	for i, size := range shape {
		padded[i] = strided.Add(size, strided.Add(low[i], high[i]))
	}
	return padded
}

// joinedShape returns what the types of ranked inputs tell of their concatenation along a dimension. If they disagree about
// another dimension, it returns nil and that one.
func joinedShape(inputs ir.Operands, dim int) (shape []int64, clash int) {
	shape = slices.Clone(typeOf(inputs.At(0)).Shape())
	for _, input := range inputs[1:].All() {
		for i, size := range typeOf(input).Shape() {
			switch {
			case i == dim:
				shape[i] = strided.Add(shape[i], size)
			case !strided.Compatible(shape[i], size):
				return nil, i
			case size != ir.Dynamic:
				shape[i] = size
			}
		}
	}
	return shape, 0
}

// validShape reports whether a type may have the sizes.
func validShape(shape []int64) bool {
	return !slices.ContainsFunc(shape, func(size int64) bool { return size < 0 && size != ir.Dynamic })
}

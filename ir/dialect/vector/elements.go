package vector

import (
	"bytes"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

const (
	// mostElements limits the work and the memory that a type in the input can ask for, an element at a time.
	mostElements = 1 << 20
	// mostSharedElements limits the constants that a fold copies while they have other users.
	mostSharedElements = 256
)

// isListable reports whether the elements of t can be dealt with one by one.
func isListable(t *ir.VectorType) bool {
	n := int64(1)
	for _, size := range t.Shape() {
		if size > mostElements/n {
			return false
		}
		n *= size
	}
	return !t.Scalable()
}

// sizeOf returns how many elements a scalar or a vector has at least.
func sizeOf(t ir.Type) int64 {
	if v := asVector(t); v != nil {
		return ir.NumElements(v)
	}
	return 1
}

func stridesOf(shape []int64) []int64 { return strided.RowMajor(shape).Strides }

// flatten returns the number, in row-major order, of the first element at a position.
func flatten(position, shape []int64) (n int64) {
	for i, stride := range stridesOf(shape)[:len(position)] {
		n += position[i] * stride
	}
	return n
}

// unflatten returns the position of element n.
func unflatten(n int64, shape []int64) []int64 {
	position := make([]int64, len(shape))
	for i, size := range slices.Backward(shape) {
		position[i], n = n%size, n/size
	}
	return position
}

// lattice returns, for each position of a shape in row-major order, start plus its indices times the strides.
func lattice(start int64, shape, strides []int64) []int64 {
	points := []int64{start}
	for d, size := range shape {
		next := make([]int64, 0, int64(len(points))*size)
		for _, point := range points {
			for i := range size {
				next = append(next, point+i*strides[d])
			}
		}
		points = next
	}
	return points
}

// asNumber returns the constant a of a value of type t as an integer or a float of that type, or nil if it is no such thing.
func asNumber(a ir.Attribute, t ir.Type) ir.Attribute {
	if (ir.Is[*ir.IntegerAttr](a) || ir.Is[*ir.FloatAttr](a)) && ods.TypeOf(a) == t {
		return a
	}
	// The attribute of an llvm.mlir.constant may be an integer of another type.
	if n, ok := rewrite.Int64Of(a); ok && ir.Is[*ir.IntegerAttr](a) && ir.Is[*ir.IntegerType](t) {
		return ir.NewInteger(t, n)
	}
	return nil
}

// asDense returns the constant a of a value of type t as a dense one, or nil if it is no such thing. A number has rank 0.
func asDense(a ir.Attribute, t ir.Type) *ir.DenseAttr {
	if number := asNumber(a, t); number != nil {
		return ir.NewDenseFromAttrs(vectorOf(nil, t), number)
	}
	if dense, ok := a.(*ir.DenseAttr); ok && dense.Type() == t {
		return dense
	}
	return nil
}

// elementBytes returns the storage of element i of a constant.
func elementBytes(a *ir.DenseAttr, i int64) []byte {
	if a.IsSplat() {
		return a.Data()
	}
	size := int64(ir.StorageSize(a.ShapedType().Elem()))
	return a.Data()[i*size : (i+1)*size]
}

// pick returns the constant of type t that consists of some elements of a.
func pick(t *ir.VectorType, a *ir.DenseAttr, which []int64) *ir.DenseAttr {
	var data []byte
	for _, i := range which {
		data = append(data, elementBytes(a, i)...)
	}
	return ir.NewDense(t, data)
}

// overwrite returns the constant whole, of the value dest, with part in the slice at offsets. It returns nil if that is not worth
// the memory.
func overwrite(dest *ir.Value, whole, part *ir.DenseAttr, offsets []int64) *ir.DenseAttr {
	t := typeOf(dest)
	if whole == nil || part == nil || !isListable(t) || whole.Len() > mostSharedElements && !dest.HasOneUse() {
		return nil
	}
	data := slices.Clone(whole.Data())
	if whole.IsSplat() {
		data = bytes.Repeat(data, int(whole.Len()))
	}
	shape, size := part.ShapedType().Shape(), int64(ir.StorageSize(t.Elem()))
	for i, at := range lattice(flatten(offsets, t.Shape()), shape, stridesOf(t.Shape())[t.Rank()-len(shape):]) {
		copy(data[at*size:], elementBytes(part, int64(i)))
	}
	return ir.NewDense(t, data)
}

// foldUniform folds an operation that only moves the elements of its first operand, if that is poison or all of one value.
func foldUniform(op *ir.Operation, constant ir.Attribute) ir.Attribute {
	if constfold.IsPoison(constant) {
		return constant
	}
	dense := asDense(constant, op.Operand(0).Type())
	if dense == nil || !dense.IsSplat() {
		return nil
	}
	if t := asVector(op.Result(0).Type()); t != nil {
		return ir.NewDense(t, dense.Data())
	}
	return dense.At(0)
}

// splatOf returns the scalar of which v is a broadcast, or nil.
func splatOf(v *ir.Value) *ir.Value {
	if op := v.DefiningOp(); KindOf(op) == KindBroadcast && asVector(op.Operand(0).Type()) == nil {
		return op.Operand(0)
	}
	return nil
}

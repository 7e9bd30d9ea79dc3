// Package wellformed holds what the readers of text and of bytecode have in common: the rules that builtin types and
// attributes must meet, and how what was read becomes an operation and a root.
// The caller locates the errors, except those of [Root].
package wellformed

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// IsIntOrFloat reports whether t is an integer or a float type.
func IsIntOrFloat(t ir.Type) bool { return ir.Is[*ir.IntegerType](t) || ir.Is[*ir.FloatType](t) }

// IsNumber reports whether t is an integer, index or float type.
func IsNumber(t ir.Type) bool { return IsIntOrFloat(t) || ir.Is[*ir.IndexType](t) }

func isNumberOrAggregate(t ir.Type) bool {
	return IsNumber(t) || ir.Is[*ir.ComplexType](t) || ir.Is[*ir.VectorType](t)
}

// ComplexElem checks the type of the parts of a complex number.
func ComplexElem(elem ir.Type) error {
	if !IsIntOrFloat(elem) {
		return errors.New("invalid element type for complex")
	}
	return nil
}

// Vector checks the parts of a vector type.
func Vector(shape []int64, elem ir.Type) error {
	if !IsNumber(elem) && !ir.Is[interface{ IsVectorElement() }](elem) {
		return fmt.Errorf("a vector cannot hold elements of type '%s'", elem)
	}
	if slices.ContainsFunc(shape, func(size int64) bool { return size <= 0 }) {
		return errors.New("vector types must have positive constant sizes")
	}
	return nil
}

// TensorElem checks the element type of a tensor.
func TensorElem(elem ir.Type) error {
	if !isNumberOrAggregate(elem) && !ir.Is[ir.DialectElement](elem) {
		return errors.New("invalid tensor element type")
	}
	return nil
}

// MemRefElem checks the element type of a memref.
func MemRefElem(elem ir.Type) error {
	if !isNumberOrAggregate(elem) && !ir.Is[*ir.MemRefType](elem) && !ir.Is[interface{ IsMemRefElement() }](elem) {
		return errors.New("invalid memref element type")
	}
	return nil
}

// LayoutRank returns the number of dimensions that a memref layout is for, or -1 if a is no layout.
func LayoutRank(a ir.Attribute) int {
	switch a := a.(type) {
	case *ir.AffineMap:
		return a.NumDims()
	case *ir.StridedLayoutAttr:
		return len(a.Strides())
	}
	return -1
}

// MemRef checks the layout and the memory space of a memref of a rank. Either may be nil.
func MemRef(rank int, layout, space ir.Attribute) error {
	if layout != nil && LayoutRank(layout) != rank {
		return fmt.Errorf("memref layout mismatch: the type has rank %d, and the layout %d", rank, LayoutRank(layout))
	}
	if !isMemorySpace(space) {
		return errors.New("unsupported memory space Attribute")
	}
	return nil
}

func isMemorySpace(a ir.Attribute) bool {
	switch a.(type) {
	case nil, *ir.IntegerAttr, *ir.StringAttr, *ir.DictAttr:
		return true
	case *ir.OpaqueAttr:
		return false
	}
	return ir.Is[ir.DialectElement](a)
}

// DenseArrayElem checks the element type of a dense array.
func DenseArrayElem(elem ir.Type) error {
	if !IsIntOrFloat(elem) {
		return fmt.Errorf("expected integer or float type, got: '%s'", elem)
	}
	if width := ir.BitWidth(elem); width != 1 && width%8 != 0 {
		return errors.New("element type bitwidth must be a multiple of 8")
	}
	return nil
}

// RawDense returns the constant of numbers that MLIR stores as data, with booleans packed into bits. It returns nil if
// the data does not have the size of one element or of all.
func RawDense(t ir.ShapedType, data []byte) *ir.DenseAttr {
	count, size := ir.NumElements(t), ir.StorageSize(t.Elem())
	ok := len(data) == size || size > 0 && len(data)%size == 0 && int64(len(data)/size) == count
	if ir.BitWidth(t.Elem()) == 1 {
		data, ok = unpackBits(data, count)
	}
	if !ok {
		return nil
	}
	return ir.NewDense(t, data)
}

// unpackBits gives each of count bits a byte, and reports whether there are that many. One byte of equal bits is a splat.
func unpackBits(packed []byte, count int64) ([]byte, bool) {
	if len(packed) == 1 && (packed[0] == 0 || packed[0] == 0xFF) {
		return []byte{packed[0] & 1}, true
	}
	if uint64(len(packed)) != (uint64(count)+7)/8 {
		return nil, false
	}
	data := make([]byte, count)
	for i := range data {
		data[i] = packed[i/8] >> (i % 8) & 1
	}
	return data, true
}

// Sparse checks the indices of a sparse constant of a shape against it and against the shape of its values.
func Sparse(shape []int64, indices *ir.DenseAttr, valueShape []int64) error {
	if len(valueShape) != 1 {
		return errors.New("expected 1-d tensor for sparse element values")
	}
	indexShape, rows := indices.ShapedType().Shape(), []int64{valueShape[0], int64(len(shape))}
	if !slices.Equal(indexShape, rows) && (len(shape) != 1 || !slices.Equal(indexShape, valueShape)) {
		return fmt.Errorf("indices of shape %v do not suit %d values in a constant of shape %v", indexShape, valueShape[0], shape)
	}
	count := indices.Len()
	if indices.IsSplat() {
		count = min(count, int64(len(shape)))
	}
	for i := range int(count) {
		if indices.Bits(i).Uint64() >= uint64(shape[i%len(shape)]) {
			return fmt.Errorf("sparse index #%d is not contained within the shape %v", i/len(shape), shape)
		}
	}
	return nil
}

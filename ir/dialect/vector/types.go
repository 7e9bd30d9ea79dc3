package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// asVector returns t if it is a vector type, and nil otherwise.
func asVector(t ir.Type) *ir.VectorType {
	v, _ := t.(*ir.VectorType)
	return v
}

// typeOf returns the type of a value that is known to be a vector.
func typeOf(v *ir.Value) *ir.VectorType { return v.Type().(*ir.VectorType) }

// castTypes returns the types of the first operand and the first result, which are known to be vectors.
func castTypes(op *ir.Operation) (source, result *ir.VectorType) {
	return typeOf(op.Operand(0)), typeOf(op.Result(0))
}

// A dim is a dimension of a vector.
type dim struct {
	size     int64
	scalable bool
}

func (d dim) isUnit() bool { return d == dim{size: 1} }

// dimsOf returns the dimensions of a vector type in a new slice. Any other type has none.
func dimsOf(t ir.Type) []dim {
	v := asVector(t)
	if v == nil {
		return nil
	}
	dims := make([]dim, v.Rank())
	for i, size := range v.Shape() {
		dims[i] = dim{size, v.ScalableDims()[i]}
	}
	return dims
}

// rankOf returns the rank of a vector type, and 0 for any other.
func rankOf(t ir.Type) int {
	if v := asVector(t); v != nil {
		return v.Rank()
	}
	return 0
}

func vectorOf(dims []dim, elem ir.Type) *ir.VectorType {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, d := range dims {
		shape[i], scalable[i] = d.size, d.scalable
	}
	return ir.NewVectorType(shape, elem, scalable)
}

// vectorOrScalar is like vectorOf, but gives elem itself where there are no dimensions.
func vectorOrScalar(dims []dim, elem ir.Type) ir.Type {
	if len(dims) == 0 {
		return elem
	}
	return vectorOf(dims, elem)
}

func maskOf(c *ir.Context, dims []dim) *ir.VectorType { return vectorOf(dims, c.Int(1)) }

// rowLength returns the last size of t, or 1 if it has none.
func rowLength(t *ir.VectorType) int64 {
	if t.Rank() == 0 {
		return 1
	}
	return t.Shape()[t.Rank()-1]
}

// bitsOf returns the width of an element under the default data layout, or 0 if only its dialect knows.
func bitsOf(t ir.Type) int64 {
	switch t := t.(type) {
	case *ir.IndexType:
		return 64
	case *ir.IntegerType:
		return int64(t.Width())
	case *ir.FloatType:
		return int64(t.Width())
	case *ir.ComplexType:
		return 2 * bitsOf(t.Elem())
	}
	return 0
}

// canBroadcast reports whether a scalar or a vector can be broadcast to a type.
func canBroadcast(from ir.Type, to *ir.VectorType) bool {
	source, result := dimsOf(from), dimsOf(to)
	if from != to.Elem() && asVector(from) == nil || len(source) > len(result) {
		return false
	}
	return slices.EqualFunc(source, result[len(result)-len(source):], func(a, b dim) bool { return a == b || a.isUnit() })
}

// permute returns the list whose entry i is entry order[i] of list.
func permute[T any](list []T, order []int64) []T {
	permuted := make([]T, len(order))
	for i, from := range order {
		permuted[i] = list[from]
	}
	return permuted
}

// ints returns the values of a list of integer attributes.
func ints(attrs []ir.Attribute) []int64 {
	values := make([]int64, len(attrs))
	for i, a := range attrs {
		values[i] = a.(*ir.IntegerAttr).Int64()
	}
	return values
}

func intAttrs(c *ir.Context, values []int64) []ir.Attribute {
	attrs := make([]ir.Attribute, len(values))
	for i, v := range values {
		attrs[i] = c.I64(v)
	}
	return attrs
}

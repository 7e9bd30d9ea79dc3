// Package constfold computes with constants, element by element, for the folders of all dialects.
//
// A constant is an integer or float attribute, or a dense or sparse vector or tensor of them. The functions take the type
// of the result, and operands that may be nil. They return nil if an operand is not a constant of the right kind, or
// if the calculation declines any element. If an operand is poison, so is the result.
package constfold

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
)

// A Scalar is one element of a constant.
type Scalar interface{ ir.Int | ir.Float }

// IsPoison reports whether a is #ub.poison.
func IsPoison(a ir.Attribute) bool {
	r, ok := a.(*ir.RecordAttr)
	return ok && r.Def().Mnemonic == "poison" && r.Def().Dialect == "ub"
}

// Splat returns the value of a scalar constant, or the one value of all the elements of a dense one.
func Splat[X Scalar](a ir.Attribute) (x X, ok bool) {
	if n, ok := stored[X](a); !ok || n != 1 {
		return x, false
	}
	return element[X](a, 0), true
}

// Attr returns the constant of type t whose every element is x, or nil if t has no static shape.
func Attr[X Scalar](t ir.Type, x X) ir.Attribute {
	if ir.Is[ir.ShapedType](t) {
		return build(t, 1, func(int) (X, bool) { return x, true })
	}
	if v, ok := any(x).(ir.Float); ok {
		return t.Context().FloatAttr(v)
	}
	return ir.NewIntegerBits(t, any(x).(ir.Int))
}

// Integer returns the constant of integers of type t whose every element is v, or nil if t has no static shape.
func Integer(t ir.Type, v int64) ir.Attribute {
	return Attr(t, num.FromInt64(ir.BitWidth(ir.ElemOrSelf(t)), v))
}

// Bool returns the i1 that stands for b.
func Bool(b bool) ir.Int {
	if b {
		return num.FromUint64(1, 1)
	}
	return num.FromUint64(1, 0)
}

// Unary applies f to each element of a.
func Unary[X, R Scalar](t ir.Type, a ir.Attribute, f func(x X) (R, bool)) ir.Attribute {
	if IsPoison(a) {
		return a
	}
	a = expand(a)
	n, ok := stored[X](a)
	if !ok {
		return nil
	}
	return build(t, n, func(i int) (R, bool) { return f(element[X](a, i)) })
}

// Binary applies f to each pair of elements of a and b, which must have one type.
func Binary[X, R Scalar](t ir.Type, a, b ir.Attribute, f func(x, y X) (R, bool)) ir.Attribute {
	if typeOf(a) != typeOf(b) && !IsPoison(a) && !IsPoison(b) {
		return nil
	}
	return Mixed(t, a, b, f)
}

// Mixed applies f to each pair of elements of a and b, whose elements may differ in type.
func Mixed[X, Y, R Scalar](t ir.Type, a, b ir.Attribute, f func(x X, y Y) (R, bool)) ir.Attribute {
	switch {
	case IsPoison(a):
		return a
	case IsPoison(b):
		return b
	}
	a, b = expand(a), expand(b)
	n, okA := stored[X](a)
	m, okB := stored[Y](b)
	if !okA || !okB || n != m && n != 1 && m != 1 {
		return nil
	}
	if n == 1 {
		n = m
	}
	return build(t, n, func(i int) (R, bool) { return f(element[X](a, i), element[Y](b, i)) })
}

func typeOf(a ir.Attribute) ir.Type {
	if typed, ok := a.(ir.TypedAttr); ok {
		return typed.Type()
	}
	return nil
}

// maxExpandedBytes bounds what a sparse constant, whose text may be short, is expanded to.
const maxExpandedBytes = 1 << 20

// expand returns the dense form of a small sparse constant of numbers, and anything else as it is.
func expand(a ir.Attribute) ir.Attribute {
	sparse, ok := a.(*ir.SparseAttr)
	if !ok {
		return a
	}
	t, indices := sparse.ShapedType(), sparse.Indices()
	values, ok := sparse.Values().(*ir.DenseAttr)
	size := ir.StorageSize(t.Elem())
	if !ok || size == 0 || max(sparse.Len(), values.Len()) > int64(maxExpandedBytes/size) {
		return a
	}
	data := make([]byte, int(sparse.Len())*size)
	for i := int(values.Len()) - 1; i >= 0; i-- { // Of two values for one place, the first counts.
		place := int64(0)
		for d, extent := range t.Shape() {
			place = place*extent + element[ir.Int](indices, i*len(t.Shape())+d).Int64()
		}
		value := values.Data()
		if !values.IsSplat() {
			value = value[i*size:]
		}
		copy(data[int(place)*size:], value[:size])
	}
	return ir.NewDense(t, data)
}

// stored returns how many elements a holds, which is 1 for a splat, and whether they are of kind X.
func stored[X Scalar](a ir.Attribute) (n int, ok bool) {
	_, floats := any((*X)(nil)).(*ir.Float)
	switch a := a.(type) {
	case *ir.IntegerAttr:
		return 1, !floats
	case *ir.FloatAttr:
		return 1, floats
	case *ir.DenseAttr:
		elem := a.ShapedType().Elem()
		if n = 1; !a.IsSplat() {
			n = int(a.Len())
		}
		return n, ir.Is[*ir.FloatType](elem) == floats && !ir.Is[*ir.ComplexType](elem)
	}
	return 0, false
}

// element returns element i of a constant that stored has admitted.
func element[X Scalar](a ir.Attribute, i int) (x X) {
	dense, _ := a.(*ir.DenseAttr)
	if dense != nil && dense.IsSplat() {
		i = 0
	}
	switch p := any(&x).(type) {
	case *ir.Int:
		if dense != nil {
			*p = dense.Bits(i)
		} else {
			*p = a.(*ir.IntegerAttr).Value()
		}
	case *ir.Float:
		if dense != nil {
			*p = dense.Float(i)
		} else {
			*p = a.(*ir.FloatAttr).Value()
		}
	}
	return x
}

// build returns the constant of type t with the n elements that at gives: all that the type has, or one for all.
func build[R Scalar](t ir.Type, n int, at func(i int) (R, bool)) ir.Attribute {
	shaped, ok := t.(ir.ShapedType)
	if !ok {
		if n == 1 {
			if x, ok := at(0); ok {
				return Attr(t, x)
			}
		}
		return nil
	}
	if !ir.HasStaticShape(shaped) || n != 1 && int64(n) != ir.NumElements(shaped) {
		return nil
	}
	data := make([]byte, 0, n*ir.StorageSize(shaped.Elem()))
	for i := range n {
		x, ok := at(i)
		if !ok {
			return nil
		}
		switch x := any(x).(type) {
		case ir.Int:
			data = x.AppendBytes(data)
		case ir.Float:
			data = x.Bits().AppendBytes(data)
		}
	}
	return ir.NewDense(shaped, data)
}

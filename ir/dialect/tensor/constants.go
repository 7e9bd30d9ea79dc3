package tensor

import (
	"math"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// position returns the place of an element of a static tensor in row-major order, if its subscripts are constants within
// bounds.
func position(t *ir.TensorType, subscripts []ir.Attribute) (at int, ok bool) {
	for i, size := range t.Shape() {
		n, ok := rewrite.Int64Of(subscripts[i])
		if !ok || n < 0 || n >= size {
			return 0, false
		}
		at = at*int(size) + int(n)
	}
	return at, ir.NumElements(t) < math.MaxInt
}

// elementAt returns an element of a constant, as an array of two parts if it is complex, or nil if that is not to be had.
func elementAt(constant ir.Attribute, at int) ir.Attribute {
	switch a := constant.(type) {
	case *ir.DenseAttr:
		if ir.Is[*ir.ComplexType](a.ShapedType().Elem()) {
			return a.Context().Array(a.At(2*at), a.At(2*at+1))
		}
		return a.At(at)
	case *ir.SparseAttr:
		return sparseElementAt(a, at)
	}
	return nil
}

func sparseElementAt(a *ir.SparseAttr, at int) ir.Attribute {
	t := a.ShapedType()
	if !ir.Is[*ir.DenseAttr](a.Values()) {
		return nil
	}
	for entry := range int(ir.NumElements(a.Values().ShapedType())) {
		place := 0
		for i, size := range t.Shape() {
			place = place*int(size) + int(a.Indices().Bits(entry*len(t.Shape())+i).Int64())
		}
		if place == at {
			return elementAt(a.Values(), entry)
		}
		if a.Indices().IsSplat() {
			break
		}
	}
	return elementAt(ir.NewDense(t, make([]byte, ir.StorageSize(t.Elem()))), 0)
}

// denseOf returns the constant of a static type with the given elements, all or one, or nil if one is not a number.
func denseOf(t *ir.TensorType, elements []ir.Attribute) ir.Attribute {
	scalars := elements
	switch t.Elem().(type) {
	case *ir.IntegerType, *ir.IndexType, *ir.FloatType:
	case *ir.ComplexType:
		scalars = nil
		for _, element := range elements {
			parts, ok := element.(*ir.ArrayAttr)
			if !ok {
				return nil
			}
			scalars = append(scalars, parts.Elems()...)
		}
	default:
		return nil
	}
	want := t.Elem()
	if pair, ok := want.(*ir.ComplexType); ok {
		want = pair.Elem()
	}
	for _, scalar := range scalars {
		if !ir.Is[*ir.IntegerAttr](scalar) && !ir.Is[*ir.FloatAttr](scalar) || scalar.(ir.TypedAttr).Type() != want {
			return nil
		}
	}
	return ir.NewDenseFromAttrs(t, scalars...)
}

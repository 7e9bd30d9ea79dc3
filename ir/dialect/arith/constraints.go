package arith

import "github.com/goir-dev/goir/ir"

// shapeOf returns the sizes of a shaped type as a value that == compares. A scalar has no sizes.
func shapeOf(t ir.Type) string {
	if s, ok := t.(ir.ShapedType); ok && len(s.Shape()) > 0 {
		return string(make(ir.Key, 0, 32).Ints(s.Shape()))
	}
	return ""
}

// tensorShapeOf is shapeOf, but only a tensor has sizes.
func tensorShapeOf(t ir.Type) string {
	if !ir.Is[*ir.TensorType](t) {
		return ""
	}
	return shapeOf(t)
}

// withElem returns the type with the shape of t, if it has one, and the elements elem.
func withElem(t, elem ir.Type) ir.Type {
	if s, ok := t.(ir.ShapedType); ok {
		return s.WithElem(elem)
	}
	return elem
}

// boolLike returns the type of a comparison of values of type t.
func boolLike(t ir.Type) ir.Type { return withElem(t, t.Context().Int(1)) }

// elemWidth returns the number of bits in t or in each of its elements.
func elemWidth(t ir.Type) int { return ir.BitWidth(ir.ElemOrSelf(t)) }

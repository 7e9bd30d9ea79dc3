// Package ods holds what the generated code of all dialects calls: the leaves of constraints, and the conversions behind
// accessors. Every function is total: given nil, or an element of another kind, it returns the zero value.
package ods

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// As returns e as a T, or the zero T.
func As[T any](e any) T {
	t, _ := e.(T)
	return t
}

// OneOf reports whether x is among the choices.
func OneOf[T comparable](x T, choices ...T) bool { return slices.Contains(choices, x) }

// IsInt reports whether t is an integer type of a width, with any signedness.
func IsInt(t ir.Type, width int) bool {
	i, ok := t.(*ir.IntegerType)
	return ok && i.Width() == width
}

// IsSignless reports whether t is a signless integer type.
func IsSignless(t ir.Type) bool {
	i, ok := t.(*ir.IntegerType)
	return ok && i.Signedness() == ir.Signless
}

// IsSignlessOrIndex reports whether t is a signless integer type or index.
func IsSignlessOrIndex(t ir.Type) bool { return IsSignless(t) || ir.Is[*ir.IndexType](t) }

// HasValueSemantics reports whether t is a vector or a tensor.
func HasValueSemantics(t ir.Type) bool { return ir.Is[*ir.VectorType](t) || ir.Is[*ir.TensorType](t) }

// IsUnsigned reports whether t is the unsigned integer type of a width.
func IsUnsigned(t ir.Type, width int) bool {
	i, ok := t.(*ir.IntegerType)
	return ok && i.Width() == width && i.Signedness() == ir.Unsigned
}

// IsRankedMemRef reports whether t is a memref type with a rank.
func IsRankedMemRef(t ir.Type) bool {
	m, ok := t.(*ir.MemRefType)
	return ok && m.Ranked()
}

// IsFixedVector reports whether t is a vector type with no scalable dimension.
func IsFixedVector(t ir.Type) bool {
	v, ok := t.(*ir.VectorType)
	return ok && !v.Scalable()
}

// Elem returns the element type of a container.
func Elem(t ir.Type) ir.Type {
	if container, ok := t.(interface{ Elem() ir.Type }); ok {
		return container.Elem()
	}
	return nil
}

// Rank returns the number of dimensions of a shaped type.
func Rank(t ir.Type) int {
	if s, ok := t.(ir.ShapedType); ok {
		return len(s.Shape())
	}
	return 0
}

// NumElements returns the number of elements of a type with a static shape.
func NumElements(t ir.Type) int64 {
	if s, ok := t.(ir.ShapedType); ok && ir.HasStaticShape(s) {
		return ir.NumElements(s)
	}
	return 0
}

// BoolLike returns i1, or a vector of i1 with the shape of the vector t.
func BoolLike(t ir.Type) ir.Type {
	if v, ok := t.(*ir.VectorType); ok {
		return v.WithElem(t.Context().Int(1))
	}
	return t.Context().Int(1)
}

// Inputs returns the argument types of a function type.
func Inputs(t ir.Type) []ir.Type {
	if f, ok := t.(ir.Signature); ok {
		return f.Inputs()
	}
	return nil
}

// Results returns the result types of a function type.
func Results(t ir.Type) []ir.Type {
	if f, ok := t.(ir.Signature); ok {
		return f.Results()
	}
	return nil
}

// Package transferop reads a vector.transfer_read and a vector.transfer_write alike, for their dialect and its lowerings.
package transferop

import "github.com/goir-dev/goir/ir"

// A View is a vector.transfer_read or a vector.transfer_write.
type View struct{ Op *ir.Operation }

// MaskGroup is the group of operands that holds the mask.
const MaskGroup = 3

// IsRead reports whether the transfer is a read.
func (t View) IsRead() bool { return t.Op.Name() == "vector.transfer_read" }

// BaseAt returns the place of the base among the operands. The indices follow it.
func (t View) BaseAt() int {
	if t.IsRead() {
		return 0
	}
	return 1
}

// Base returns the memref or the tensor.
func (t View) Base() *ir.Value { return t.Op.Operand(t.BaseAt()) }

// Indices returns where in the base the transfer starts.
func (t View) Indices() ir.Operands { return t.Op.OperandGroup(t.BaseAt() + 1) }

// Mask returns the mask that is an operand, or nil.
func (t View) Mask() *ir.Value { return t.Op.OperandGroup(MaskGroup).First() }

// Vector returns the vector that is read or written.
func (t View) Vector() *ir.Value {
	if t.IsRead() {
		return t.Op.Result(0)
	}
	return t.Op.Operand(0)
}

// Permutation returns the map from the dimensions of the base to those of the vector.
func (t View) Permutation() *ir.AffineMap { return t.Op.Attr("permutation_map").(*ir.AffineMap) }

// InBounds says which dimensions of the vector are known to stay within the base.
func (t View) InBounds() []bool {
	attrs := t.Op.Attr("in_bounds").(*ir.ArrayAttr).Elems()
	flags := make([]bool, len(attrs))
	for i, a := range attrs {
		flags[i] = a.(*ir.IntegerAttr).Bool()
	}
	return flags
}

// InBoundsAttrs is the inverse of [View.InBounds].
func InBoundsAttrs(c *ir.Context, flags []bool) []ir.Attribute {
	attrs := make([]ir.Attribute, len(flags))
	for i, flag := range flags {
		attrs[i] = c.Bool(flag)
	}
	return attrs
}

// Broadcast stands for a result of a map that is not one of its dimensions.
const Broadcast = -1

// Dims returns which of its dimensions each result of m is, or [Broadcast].
func Dims[T int | int64](m *ir.AffineMap) []T {
	dims := make([]T, len(m.Results()))
	for i, e := range m.Results() {
		if dims[i] = Broadcast; e.Kind() == ir.AffineDim {
			dims[i] = T(e.Position())
		}
	}
	return dims
}

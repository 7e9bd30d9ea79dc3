package vecbuild

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/internal/transferop"
)

// A Transfer describes a vector.transfer_read or a vector.transfer_write, which need not exist.
type Transfer struct {
	Type    *ir.VectorType
	Base    *ir.Value
	Indices []*ir.Value
	// Dims holds, for each dimension of the vector, that of Base along which it runs, or -1 if it is broadcast. Where Base
	// holds vectors, their dimensions are left out.
	Dims     []int
	InBounds []bool
	// Mask may be nil. It has the dimensions that are not broadcast, in the order of Base, or else one lane.
	Mask *ir.Value
	// Padding is nil for a write, and Stored for a read.
	Padding, Stored *ir.Value
}

// TransferOf describes a vector.transfer_read or a vector.transfer_write.
func TransferOf(op *ir.Operation) Transfer {
	o := transferop.View{Op: op}
	t := Transfer{
		Type: TypeOf(o.Vector()), Base: o.Base(), Indices: o.Indices().Values(), Dims: Dims(o.Permutation()),
		InBounds: o.InBounds(), Mask: o.Mask(),
	}
	if o.IsRead() {
		t.Padding = vector.TransferReadOp{Operation: op}.Padding()
	} else {
		t.Stored = o.Vector()
	}
	return t
}

// IsRead reports whether t is a read.
func (t Transfer) IsRead() bool { return t.Padding != nil }

// OnTensor reports whether Base is a tensor.
func (t Transfer) OnTensor() bool { return ir.Is[*ir.TensorType](t.Base.Type()) }

// SameElements reports whether Base and the vector have the same type of element.
func (t Transfer) SameElements() bool { return ir.ElemOrSelf(t.Base.Type()) == t.Type.Elem() }

// MayOverrun reports whether dimension d of the vector may reach past the end of Base.
func (t Transfer) MayOverrun(d int) bool { return t.Dims[d] >= 0 && !t.InBounds[d] }

// IsMinor reports whether each dimension is broadcast, or runs along that of Base which is as far from the last.
func (t Transfer) IsMinor() bool {
	first := len(t.Indices) - len(t.Dims)
	for i, d := range t.Dims {
		if d >= 0 && d != first+i {
			return false
		}
	}
	return first >= 0
}

// HasUnitStride reports whether Base is a memref in whose last dimension the elements are neighbours.
func (t Transfer) HasUnitStride() bool {
	memory, ok := t.Base.Type().(*ir.MemRefType)
	if !ok {
		return false
	}
	layout, ok := strided.Of(memory)
	return ok && (len(layout.Strides) == 0 || layout.Strides[len(layout.Strides)-1] == 1)
}

// Inner returns t without its first n dimensions. Mask and Stored are left to the caller.
func (t Transfer) Inner(n int) Transfer {
	t.Type, t.Dims, t.InBounds = Inner(t.Type, n), t.Dims[n:], t.InBounds[n:]
	t.Indices = slices.Clone(t.Indices)
	return t
}

// Transfer builds t. It returns the vector that is read, the tensor that is written, or else nil.
func (b Builder) Transfer(t Transfer) *ir.Value {
	c := b.Context()
	m, inBounds := Projection(c, len(t.Indices), t.Dims), transferop.InBoundsAttrs(c, t.InBounds)
	if t.IsRead() {
		return vector.BuildTransferRead(b.Builder, b.Loc, t.Type, t.Base, t.Indices, m, t.Padding, t.Mask, inBounds).Vector()
	}
	var result ir.Type
	if t.OnTensor() {
		result = t.Base.Type()
	}
	return vector.BuildTransferWrite(b.Builder, b.Loc, result, t.Stored, t.Base, t.Indices, m, t.Mask, inBounds).Result()
}

// Finish replaces an operation that has one result, or erases it if v is nil. It returns true.
func (b Builder) Finish(op *ir.Operation, v *ir.Value) bool {
	if v == nil {
		b.EraseOp(op)
	} else {
		b.ReplaceOp(op, v)
	}
	return true
}

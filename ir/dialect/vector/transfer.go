package vector

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
)

// A transfer is a transfer_read or a transfer_write.
type transfer struct{ op *ir.Operation }

// The slots of the attributes of either transfer.
const (
	slotPermutation = SlotTransferReadPermutationMap
	slotInBounds    = SlotTransferReadInBounds
)

// maskGroup is the group of operands that holds the mask of either transfer.
const maskGroup = 3

// baseAt returns the place of the base among the operands. The indices follow it.
func (t transfer) baseAt() int {
	if KindOf(t.op) == KindTransferWrite {
		return 1
	}
	return 0
}

func (t transfer) base() *ir.Value            { return t.op.Operand(t.baseAt()) }
func (t transfer) baseType() ir.ShapedType    { return t.base().Type().(ir.ShapedType) }
func (t transfer) onTensor() bool             { return isRankedTensor(t.base().Type()) }
func (t transfer) indices() ir.Operands       { return t.op.OperandGroup(t.baseAt() + 1) }
func (t transfer) mask() *ir.Value            { return t.op.OperandGroup(maskGroup).First() }
func (t transfer) permutation() *ir.AffineMap { return t.op.Slot(slotPermutation).(*ir.AffineMap) }
func (t transfer) vectorType() *ir.VectorType { return typeOf(t.vector()) }

func (t transfer) vector() *ir.Value {
	if KindOf(t.op) == KindTransferWrite {
		return t.op.Operand(0)
	}
	return t.op.Result(0)
}

func (t transfer) inBounds() []bool {
	attrs := ods.Elems(t.op.Slot(slotInBounds))
	flags := make([]bool, len(attrs))
	for i, a := range attrs {
		flags[i] = ods.Bool(a)
	}
	return flags
}

func boolAttrs(c *ir.Context, flags []bool) []ir.Attribute {
	attrs := make([]ir.Attribute, len(flags))
	for i, flag := range flags {
		attrs[i] = c.Bool(flag)
	}
	return attrs
}

// isArray reports whether t is a ranked memref or tensor.
func isArray(t ir.Type) bool { return ods.IsRankedMemRef(t) || isRankedTensor(t) }

// broadcastDim stands for a result of a map that is not one of its dimensions.
const broadcastDim = -1

// positions returns which of its dimensions each result of m is, or broadcastDim.
func positions(m *ir.AffineMap) []int64 {
	list := make([]int64, len(m.Results()))
	for i, e := range m.Results() {
		if list[i] = broadcastDim; e.Kind() == ir.AffineDim {
			list[i] = int64(e.Position())
		}
	}
	return list
}

func isMinorIdentity(m *ir.AffineMap) bool {
	skipped := m.NumDims() - len(m.Results())
	for i, e := range m.Results() {
		if e.Kind() != ir.AffineDim || e.Position() != skipped+i {
			return false
		}
	}
	return m.NumSymbols() == 0
}

// defaultPermutation returns the map that transfers the last dimensions of base, or nil if the ranks admit none.
func defaultPermutation(base ir.ShapedType, vector *ir.VectorType) *ir.AffineMap {
	c, rank, moved := vector.Context(), len(base.Shape()), vector.Rank()-rankOf(base.Elem())
	if moved < 0 || moved > rank {
		return nil
	}
	results := make([]*ir.AffineExpr, moved)
	for i := range results {
		results[i] = c.AffineDim(rank - moved + i)
	}
	return c.AffineMap(rank, 0, results...)
}

// inBaseOrder returns the dimensions of a transferred vector that are not broadcast, in the order of the base's.
func inBaseOrder(m *ir.AffineMap) (order []int64) {
	from := positions(m)
	for i, position := range from {
		if position != broadcastDim {
			order = append(order, int64(i))
		}
	}
	slices.SortStableFunc(order, func(a, b int64) int { return cmp.Compare(from[a], from[b]) })
	return order
}

// transferMask returns the type of the mask of a transfer, which applies before the vector is permuted and broadcast.
func transferMask(vector *ir.VectorType, m *ir.AffineMap) *ir.VectorType {
	dims := permute(dimsOf(vector), inBaseOrder(m))
	if len(dims) == 0 {
		dims = []dim{{size: 1}}
	}
	return maskOf(vector.Context(), dims)
}

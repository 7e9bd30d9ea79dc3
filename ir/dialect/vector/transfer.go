package vector

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/transferop"
)

// A transfer is a transfer_read or a transfer_write.
type transfer struct{ transferop.View }

func asTransfer(op *ir.Operation) transfer { return transfer{transferop.View{Op: op}} }

// The slots of the attributes of either transfer.
const (
	slotPermutation = SlotTransferReadPermutationMap
	slotInBounds    = SlotTransferReadInBounds
)

func (t transfer) baseType() ir.ShapedType    { return t.Base().Type().(ir.ShapedType) }
func (t transfer) onTensor() bool             { return isRankedTensor(t.Base().Type()) }
func (t transfer) vectorType() *ir.VectorType { return typeOf(t.Vector()) }

// isArray reports whether t is a ranked memref or tensor.
func isArray(t ir.Type) bool { return ods.IsRankedMemRef(t) || isRankedTensor(t) }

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
	from := transferop.Dims[int64](m)
	for i, position := range from {
		if position != transferop.Broadcast {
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

package bufferization

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// holds reports whether a buffer of one type has the shape and the elements of a tensor of another.
func holds(_ *ir.Operation, tensor, buffer ir.Type) bool {
	t, isTensor := tensor.(*ir.TensorType)
	m, isMemRef := buffer.(*ir.MemRefType)
	return isTensor && isMemRef && t.Elem() == m.Elem() && slices.Equal(t.Shape(), m.Shape())
}

package emit

import (
	"iter"

	"github.com/goir-dev/goir/ir"
)

// Positions yields each position in a shape, in row-major order and in one reused slice. It is an error if unrolling op so
// far would exceed [ir.LimitVectorLanes].
func Positions(op *ir.Operation, shape []int64) (iter.Seq[[]int64], error) {
	limits, count := &op.Context().Limits, int64(1)
	for _, size := range shape {
		if count > 0 && size > limits.Of(ir.LimitVectorLanes)/count {
			return nil, op.Errorf("cannot be unrolled: %v", limits.Exceeded(ir.LimitVectorLanes))
		}
		count *= size
	}
	return func(yield func([]int64) bool) {
		position := make([]int64, len(shape))
		for range count {
			if !yield(position) {
				return
			}
			for i := len(shape) - 1; i >= 0; i-- {
				if position[i]++; position[i] < shape[i] {
					break
				}
				position[i] = 0
			}
		}
	}, nil
}

package llvmconv

import "iter"

// Positions yields each position within a shape of positive sizes, the last index changing fastest. It reuses the slice.
func Positions(shape []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		for position := make([]int64, len(shape)); yield(position); {
			i := len(shape) - 1
			for ; i >= 0 && position[i] == shape[i]-1; i-- {
				position[i] = 0
			}
			if i < 0 {
				return
			}
			position[i]++
		}
	}
}

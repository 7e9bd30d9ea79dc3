package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// areDimensions reports whether a list holds distinct dimensions of a shape of some rank.
func areDimensions(list []int64, rank int) bool {
	seen := make([]bool, rank)
	for _, dim := range list {
		if dim < 0 || dim >= int64(rank) || seen[dim] {
			return false
		}
		seen[dim] = true
	}
	return true
}

// dimensions returns those of a shape of some rank, in order.
func dimensions(rank int) []int64 {
	dims := make([]int64, rank)
	for i := range dims {
		dims[i] = int64(i)
	}
	return dims
}

// without returns a shape without some dimensions.
func without(shape, dims []int64) (rest []int64) {
	for i, size := range shape {
		if !slices.Contains(dims, int64(i)) {
			rest = append(rest, size)
		}
	}
	return rest
}

// permute returns the list whose entry i is list[permutation[i]].
func permute[S ~[]E, E any](list S, permutation []int64) S {
	permuted := make(S, len(permutation))
	for i, from := range permutation {
		permuted[i] = list[from]
	}
	return permuted
}

// compatible reports whether two shapes agree wherever both are static.
func compatible(a, b []int64) bool {
	return slices.EqualFunc(a, b, func(x, y int64) bool { return x == y || x == ir.Dynamic || y == ir.Dynamic })
}

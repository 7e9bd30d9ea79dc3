package strided

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/mixed"
)

// Dropped says which dimensions of source a subview of some sizes and steps leaves out, and whether its type tells.
func Dropped(source, result *ir.MemRefType, sizes, steps []int64) (dropped []bool, ok bool) {
	base, _ := Of(source)
	view, _ := Of(result)
	strides := base.Slice(make([]int64, len(steps)), steps).Strides
	// Where there is a choice, MLIR goes by the strides of the source. These mislead once the subview has scaled them.
	for _, clues := range [][]int64{base.Strides, strides} {
		dropped, ok = DroppedDims(sizes, clues, view.Strides)
		if ok && slices.Equal(Without(sizes, dropped), result.Shape()) && slices.Equal(Without(strides, dropped), view.Strides) {
			return dropped, true
		}
	}
	// Strides that are all dynamic are no clue, and then any choice that gives the shape reaches the same elements.
	dropped = mixed.DroppedDims(sizes, result.Shape())
	if slices.Equal(Without(sizes, dropped), result.Shape()) && slices.Equal(Without(strides, dropped), view.Strides) {
		return dropped, true
	}
	return nil, false
}

// DroppedDims says which dimensions, of the given sizes and strides, a view with the strides kept has left out. They have
// size 1, and if not all of those are gone, the strides tell which.
func DroppedDims(sizes, strides, kept []int64) (dropped []bool, ok bool) {
	dropped = make([]bool, len(sizes))
	missing, units := len(sizes)-len(kept), 0
	if missing == 0 {
		return dropped, true
	}
	for i, size := range sizes {
		if size == 1 {
			dropped[i] = true
			units++
		}
	}
	if units == missing {
		return dropped, true
	}
	surplus := map[int64]int{}
	for _, stride := range strides {
		surplus[stride]++
	}
	for _, stride := range kept {
		surplus[stride]--
	}
	for i, stride := range strides {
		switch {
		case !dropped[i]:
		case surplus[stride] < 0:
			return nil, false
		case surplus[stride] == 0:
			dropped[i] = false
		default:
			surplus[stride]--
			missing--
		}
	}
	return dropped, missing == 0
}

// Without returns the entries of the dimensions that are not dropped.
func Without[T any](entries []T, dropped []bool) []T {
	kept := make([]T, 0, len(entries))
	for i, entry := range entries {
		if !dropped[i] {
			kept = append(kept, entry)
		}
	}
	return kept
}

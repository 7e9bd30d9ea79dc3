package vectors

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// simplifyMap moves what it can of a transfer's permutation map into transposes and broadcasts of the vector.
func simplifyMap(b vecbuild.Builder, op *ir.Operation) bool {
	t := vecbuild.TransferOf(op)
	if len(t.Dims) == 0 || !t.SameElements() {
		return false
	}
	places, ok := minorPlaces(t)
	switch {
	case ok && !slices.IsSorted(places):
		order := vecbuild.Inverse(places)
		t.Type, t.Dims, t.InBounds = vecbuild.Pick(t.Type, order), permuted(t.Dims, order), permuted(t.InBounds, order)
		if t.IsRead() {
			return b.Finish(op, b.Transpose(b.Transfer(t), places...))
		}
		t.Stored = b.Transpose(t.Stored, order...)
		return b.Finish(op, b.Transfer(t))
	case !ok && !t.IsRead():
		return b.Finish(op, b.Transfer(withUnitDims(b, t)))
	}
	leading := 0
	for leading < len(t.Dims) && t.Dims[leading] < 0 {
		leading++
	}
	// No load takes a mask and gives a vector of rank 0.
	if inner := t.Inner(leading); leading > 0 && inner.IsMinor() && (t.Mask == nil || len(inner.Dims) > 0) {
		return b.Finish(op, b.Broadcast(b.Transfer(inner), t.Type))
	}
	return false
}

// minorPlaces returns where each dimension of the vector must go for the transfer to run along the last ones of its base,
// in order. Those that are broadcast fill the gaps.
func minorPlaces(t vecbuild.Transfer) ([]int, bool) {
	first := len(t.Indices) - len(t.Dims)
	places, gap := make([]int, len(t.Dims)), 0
	for i, d := range t.Dims {
		switch {
		case d < 0:
			for first+gap >= 0 && slices.Contains(t.Dims, first+gap) {
				gap++
			}
			places[i], gap = gap, gap+1
		case d < first:
			return nil, false
		default:
			places[i] = d - first
		}
	}
	return places, true
}

// withUnitDims gives a write a dimension of size 1 for each that it skips of its base, after the first that it runs along.
func withUnitDims(b vecbuild.Builder, t vecbuild.Transfer) vecbuild.Transfer {
	var skipped []int
	for d := slices.Min(t.Dims); d < len(t.Indices); d++ {
		if !slices.Contains(t.Dims, d) {
			skipped = append(skipped, d)
		}
	}
	extend := func(v *ir.Value) *ir.Value {
		from := vecbuild.TypeOf(v)
		return b.Broadcast(v, vecbuild.Pick(from, append(slices.Repeat([]int{-1}, len(skipped)), vecbuild.Iota[int](from.Rank())...)))
	}
	t.Stored = extend(t.Stored)
	if t.Mask != nil {
		t.Mask = b.Transpose(extend(t.Mask), vecbuild.Inverse(ranks(slices.Concat(skipped, slices.Sorted(slices.Values(t.Dims)))))...)
	}
	t.Type, t.Dims = vecbuild.TypeOf(t.Stored), slices.Concat(skipped, t.Dims)
	t.InBounds = append(slices.Repeat([]bool{true}, len(skipped)), t.InBounds...)
	return t
}

// ranks returns, for each dimension that is not broadcast, how many are less than it: its place in a mask.
func ranks(dims []int) []int {
	dims = slices.DeleteFunc(slices.Clone(dims), func(d int) bool { return d < 0 })
	sorted := slices.Sorted(slices.Values(dims))
	for i, d := range dims {
		dims[i] = slices.Index(sorted, d)
	}
	return dims
}

func permuted[T any](list []T, order []int) []T {
	result := make([]T, len(order))
	for i, from := range order {
		result[i] = list[from]
	}
	return result
}

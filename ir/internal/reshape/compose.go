package reshape

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/mixed"
)

// Then returns the groups that collapse by g and then by next.
func (g Groups) Then(next Groups) Groups {
	both := make(Groups, len(next))
	for i, group := range next {
		for _, dim := range group {
			both[i] = append(both[i], g[dim]...)
		}
	}
	return both
}

// Rest is the inverse of [Groups.Then]: it returns the groups that must follow g to collapse as whole does. It returns
// false if whole cuts through one of the groups of g.
func (g Groups) Rest(whole Groups) (Groups, bool) {
	rest, next := make(Groups, len(whole)), 0
	for i, group := range whole {
		covered := 0
		for ; covered < len(group) && next < len(g); next++ {
			rest[i], covered = append(rest[i], next), covered+len(g[next])
		}
		if covered != len(group) {
			return nil, false
		}
	}
	return rest, true
}

// Undoes reports whether two opposite reshapes, by the groups first and second, that start and end at a shape, leave
// every size as it was. middleRank is the rank between them.
func Undoes(first, second Groups, shape []int64, middleRank int) bool {
	if mixed.CountDynamic(shape) < 2 {
		return true
	}
	if !slices.EqualFunc(first, second, slices.Equal) {
		return false
	}
	// Two dynamic sizes that were joined may be split differently.
	for i := range first {
		if len(shape) >= middleRank && mixed.CountDynamic(first.Sizes(i, shape)) > 1 {
			return false
		}
	}
	return true
}

// Between returns the groups that collapse one shape into another, given groups that collapse each into a common shape.
// It returns false if the sizes do not tell.
func Between(from, to []int64, fromGroups, toGroups Groups) (Groups, bool) {
	if len(fromGroups) == 0 {
		return Infer(from, to)
	}
	var all Groups
	for i, group := range fromGroups {
		a, b := fromGroups.Sizes(i, from), toGroups.Sizes(i, to)
		part, ok := Infer(a, b)
		if !ok || mixed.CountDynamic(a) > 1 && mixed.CountDynamic(b) > 1 {
			return nil, false
		}
		for _, dims := range part {
			all = append(all, group[dims[0]:][:len(dims)])
		}
	}
	return all, true
}

// Infer returns the groups that collapse one shape into another, and false if there are none or the sizes leave a choice.
func Infer(from, to []int64) (Groups, bool) {
	if len(to) == 0 {
		return nil, !slices.ContainsFunc(from, func(size int64) bool { return size != 1 && size != ir.Dynamic })
	}
	// Cutting as early as possible from either end must agree, except about sizes of 1.
	early, late := cuts(from, to), cuts(reversed(from), reversed(to))
	if early == nil || late == nil {
		return nil, false
	}
	groups := make(Groups, len(to))
	for i := range groups {
		other := len(from) - late[len(to)-i]
		if product(from[min(early[i], other):max(early[i], other)]) != 1 {
			return nil, false
		}
		for dim := early[i]; dim < early[i+1]; dim++ {
			groups[i] = append(groups[i], dim)
		}
	}
	return groups, true
}

func reversed(shape []int64) []int64 {
	shape = slices.Clone(shape)
	slices.Reverse(shape)
	return shape
}

// cuts returns the earliest place in from where each dimension of to can start, followed by len(from), or nil.
func cuts(from, to []int64) []int {
	var starts []int
	end := 0
	for i, size := range to {
		start, length := end, run(from[end:], size)
		// A dynamic size absorbs what lies before the next match.
		for length == 0 && i > 0 && to[i-1] == ir.Dynamic && start < len(from) {
			start++
			length = run(from[start:], size)
		}
		if length == 0 {
			return nil
		}
		starts, end = append(starts, start), start+length
	}
	if to[len(to)-1] != ir.Dynamic && product(from[end:]) != 1 {
		return nil
	}
	return append(starts, len(from))
}

// run returns the least number of leading sizes whose product is want, or 0.
func run(sizes []int64, want int64) int {
	if want == ir.Dynamic {
		return slices.Index(sizes, want) + 1
	}
	n := int64(1)
	for i, size := range sizes {
		if size == ir.Dynamic {
			break
		}
		if n *= size; n == want {
			return i + 1
		}
	}
	return 0
}

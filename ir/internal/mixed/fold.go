package mixed

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Known returns the index if it is a constant, or a value that a constant operation defines.
func (x Index) Known() (int64, bool) {
	if x.Value == nil {
		return x.Const, true
	}
	n, ok := rewrite.ConstantInt64(x.Value)
	return n, ok && n != ir.Dynamic
}

// AllAre reports whether every entry is known to be n.
func (l List) AllAre(n int64) bool {
	for _, x := range l {
		if got, ok := x.Known(); !ok || got != n {
			return false
		}
	}
	return true
}

// Fold replaces each known value with its constant, and reports whether there was one.
func (l List) Fold() bool { return l.foldFrom(ir.Dynamic) }

// FoldNonNegative is [List.Fold] for sizes and offsets. A negative one stays a value, since the constant would be invalid.
func (l List) FoldNonNegative() bool { return l.foldFrom(0) }

func (l List) foldFrom(least int64) (changed bool) {
	for i, x := range l {
		if n, ok := x.Known(); ok && x.Value != nil && n >= least {
			l[i], changed = Index{Const: n}, true
		}
	}
	return changed
}

// Folded returns a copy of l with each known value replaced by its constant.
func (l List) Folded() List {
	l = slices.Clone(l)
	l.Fold()
	return l
}

// Refine replaces each entry for which static, a list from a type, has a constant.
func (l List) Refine(static ...int64) {
	for i, n := range static {
		if n != ir.Dynamic {
			l[i] = Index{Const: n}
		}
	}
}

// Folded returns a copy of s with each known value replaced by its constant.
func (s Slice) Folded() Slice { return Slice{s.Offsets.Folded(), s.Sizes.Folded(), s.Strides.Folded()} }

// NumValues returns how many entries of the three lists are values.
func (s Slice) NumValues() (n int) {
	for _, l := range [...]List{s.Offsets, s.Sizes, s.Strides} {
		for _, x := range l {
			if x.Value != nil {
				n++
			}
		}
	}
	return n
}

// Equal reports whether two slices have the same entries.
func (s Slice) Equal(other Slice) bool {
	return slices.Equal(s.Offsets, other.Offsets) && slices.Equal(s.Sizes, other.Sizes) && slices.Equal(s.Strides, other.Strides)
}

package bytecode

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// A placedUse is an operand with its place in its value's list of uses.
type placedUse struct {
	*ir.Operand
	place int
}

// useListOrders appends the order of the uses of those of n values that a reader would not arrive at by itself, and reports
// whether there are any. Passes visit uses in that order, so it shows in their output.
func (w *writer) useListOrders(n int, value func(int) *ir.Value) bool {
	var shuffled []int
	for i := range n {
		if v := value(i); v.HasUses() && !v.HasOneUse() && !w.scope.inReadingOrder(v) {
			shuffled = append(shuffled, i)
		}
	}
	if len(shuffled) == 0 {
		return false
	}
	e := &w.ir
	if n > 1 {
		e.count(len(shuffled))
	}
	for _, i := range shuffled {
		if n > 1 {
			e.count(i)
		}
		w.uses = w.uses[:0]
		for use := range value(i).Uses() {
			if use.Owner().Block() != nil {
				w.uses = append(w.uses, placedUse{use, len(w.uses)})
			}
		}
		slices.SortFunc(w.uses, func(a, b placedUse) int { return w.scope.compareUses(b.Operand, a.Operand) })
		e.flagged(uint64(len(w.uses)), false)
		for _, use := range w.uses {
			e.count(use.place)
		}
	}
	return true
}

// inReadingOrder reports whether the uses of v go from the last in the file to the first. Those by operations that are in
// no block are not in the file.
func (s *writeScope) inReadingOrder(v *ir.Value) bool {
	var previous *ir.Operand
	for use := range v.Uses() {
		if use.Owner().Block() == nil {
			continue
		}
		if previous != nil && s.compareUses(use, previous) > 0 {
			return false
		}
		previous = use
	}
	return true
}

// compareUses orders two operands as the file does.
func (s *writeScope) compareUses(a, b *ir.Operand) int {
	x, y := a.Owner(), b.Owner()
	switch {
	case x == y:
		return cmp.Compare(a.Index(), b.Index())
	case x.Block() == y.Block():
		if x.IsBefore(y) {
			return -1
		}
		return 1
	case x.ParentRegion() == y.ParentRegion() && x.ParentRegion() != nil:
		return cmp.Compare(x.Block().Index(), y.Block().Index())
	}
	return cmp.Compare(s.position(x), s.position(y))
}

func (s *writeScope) position(op *ir.Operation) uint32 {
	if s.positions.Len() == 0 {
		s.owner.Walk(func(op *ir.Operation) bool {
			s.positions.Set(op, uint32(s.positions.Len()))
			return op == s.owner || !op.Has(ir.IsolatedFromAbove)
		})
	}
	n, _ := s.positions.Get(op)
	return n
}

package bytecode

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// A useOrder says how the uses of a value differ from the order that reading gives them, which is the latest first.
type useOrder struct {
	value  *ir.Value
	offset int
	// numbers has the new place of each use or, with pairs, the old and the new place of each that moves.
	numbers []uint32
	pairs   bool
}

// useOrders reads the orders of some of a run of values. They are kept for the end of the region, unless value is nil.
func (r *opReader) useOrders(c *cursor, numValues int, value func(int) *ir.Value) {
	count := 1
	if numValues > 1 {
		count = int(c.atMost(c.uint(), uint64(numValues)))
	}
	seen := make([]bool, numValues)
	for range count {
		var number uint64
		if numValues > 1 {
			number = c.uint()
		}
		i := c.within(number, numValues, "value")
		if seen[i] {
			c.failf("value %d has two orders of uses", i)
		}
		seen[i] = true
		offset := c.pos
		length, pairs := c.flagged()
		numbers := make([]uint32, c.fitting(length))
		for j := range numbers {
			numbers[j] = c.uint32()
		}
		if value != nil {
			r.orders = append(r.orders, useOrder{value(i), offset, numbers, pairs})
		}
	}
}

func (o *useOrder) apply(c *cursor) {
	uses := slices.Collect(o.value.Uses())
	if len(uses) < 2 {
		return
	}
	places := o.places(len(uses))
	ordered := make([]*ir.Operand, len(uses))
	for i, place := range places[:min(len(places), len(uses))] {
		if uint64(place) < uint64(len(uses)) {
			ordered[place] = uses[i]
		}
	}
	if len(places) != len(uses) || slices.Contains(ordered, nil) {
		c.failAt(o.offset, "the order given for a value's %d uses is no permutation of them", len(uses))
	}
	// Setting an operand makes it the first use.
	for _, use := range slices.Backward(ordered) {
		use.Set(o.value)
	}
}

// places returns the new place of each use, or nil if the pairs are malformed.
func (o *useOrder) places(numUses int) []uint32 {
	if !o.pairs {
		return o.numbers
	}
	places := make([]uint32, numUses)
	for i := range places {
		places[i] = uint32(i)
	}
	for pair := range slices.Chunk(o.numbers, 2) {
		if len(pair) < 2 || uint64(pair[0]) >= uint64(numUses) {
			return nil
		}
		places[pair[0]] = pair[1]
	}
	return places
}

package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A valueTable holds what the values of one region became. It finds most by their place in the region, so values that
// are close in the input are close in memory.
type valueTable struct {
	region *ir.Region
	starts []blockStart // by the index of a block
	placed []lir.Value  // for each block, its arguments and then a slot for each operation
	// The block at hand, which defines most operands, and its blockStart.ops.
	block  *ir.Block
	ops    int
	others ptrmap.Map[ir.Value, lir.Value]
}

// A blockStart gives the slots of a block: add the index of an argument, or the order of an operation.
type blockStart struct{ args, ops int }

// reset empties the table for the values of region.
func (t *valueTable) reset(region *ir.Region) {
	t.others.Reset()
	t.block = nil
	t.region, t.starts = region, slices.Grow(t.starts[:0], region.NumBlocks())
	size := 0
	for block := region.Entry(); block != nil; block = block.Next() {
		start := blockStart{args: size}
		if size += len(block.Args()); block.First() != nil {
			start.ops = size - block.First().Order()
			size = start.ops + block.Last().Order() + 1
		}
		t.starts = append(t.starts, start)
	}
	clear(t.placed)
	t.placed = slices.Grow(t.placed[:0], size)[:size]
}

// enter makes a block of the region the one at hand.
func (t *valueTable) enter(block *ir.Block) { t.block, t.ops = block, t.starts[block.Index()].ops }

// slot returns the place of v, or nil if it has none.
func (t *valueTable) slot(v *ir.Value) *lir.Value {
	if op := v.DefiningOp(); op != nil && op.Block() == t.block && t.block != nil && op.NumResults() == 1 {
		return &t.placed[t.ops+op.Order()]
	}
	op, block := v.DefiningOp(), v.Block()
	switch {
	case block == nil || t.region == nil || block.Region() != t.region:
		return nil
	case op == nil:
		return &t.placed[t.starts[block.Index()].args+v.Index()]
	case op.NumResults() == 1:
		return &t.placed[t.starts[block.Index()].ops+op.Order()]
	}
	return nil
}

// Value returns what v became, or nil if it is not exported yet. The operands of the operation at hand always are.
func (e *Exporter) Value(v *ir.Value) lir.Value {
	if v == nil {
		return nil
	}
	if slot := e.values.slot(v); slot != nil {
		return *slot
	}
	exported, _ := e.values.others.Get(v)
	return exported
}

// SetValue records what v became.
func (e *Exporter) SetValue(v *ir.Value, exported lir.Value) {
	if slot := e.values.slot(v); slot != nil {
		*slot = exported
	} else {
		e.values.others.Set(v, exported)
	}
}

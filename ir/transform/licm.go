package transform

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// LoopInvariantCodeMotion returns the pass that moves pure operations out of the loops that do not define their operands.
// A loop is an operation with [rewrite.OpHooks.LoopRegions].
func LoopInvariantCodeMotion() *pass.Pass {
	run := func(s *pass.State) error {
		// Inner loops come first, so that what leaves them can go on to leave the outer ones. The root has no outside.
		var loops []*ir.Operation
		for op := range s.Op().PostOrder() {
			if len(op.Regions()) > 0 && op != s.Op() && rewrite.HooksOf(op).LoopRegions != nil {
				loops = append(loops, op)
			}
		}
		var h hoister
		for _, loop := range loops {
			for _, region := range rewrite.HooksOf(loop).LoopRegions(loop) {
				h.hoist(region)
			}
		}
		if !h.changed {
			s.Unchanged()
		}
		return nil
	}
	return &pass.Pass{
		Name: "loop-invariant-code-motion", Title: "LoopInvariantCodeMotion", Summary: "move invariant code out of loops",
		Run: run,
	}
}

type hoister struct {
	queue   []*ir.Operation
	changed bool
}

// hoist moves what is invariant in a loop's region to just before the loop.
func (h *hoister) hoist(region *ir.Region) {
	loop := region.Parent()
	h.queue = h.queue[:0]
	for op := range region.Ops() {
		h.queue = append(h.queue, op)
	}
	for i := 0; i < len(h.queue); i++ {
		op := h.queue[i]
		if op.ParentRegion() != region || op.Has(ir.Terminator) || !isInvariant(op, loop) || !rewrite.IsPure(op) {
			continue
		}
		loop.Block().Insert(op, loop)
		h.changed = true
		for _, result := range op.Results().All() {
			for use := range result.Uses() {
				if use.Owner().ParentRegion() == region {
					h.queue = append(h.queue, use.Owner())
				}
			}
		}
	}
}

// isInvariant reports whether all that op uses, at any depth, is defined in op itself or outside loop.
func isInvariant(op, loop *ir.Operation) bool {
	for inner := range op.PreOrder() {
		for _, v := range inner.Operands().All() {
			if home := v.Block().Parent(); loop.Contains(home) && !op.Contains(home) {
				return false
			}
		}
	}
	return true
}

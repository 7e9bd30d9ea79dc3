package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// This file writes plain blocks with explicit merge operations.

// listNamed completes the list of a region's blocks, which starts at first, if merge operations name any of them. Those
// may be unreachable, and so may the blocks that they lead to or take values from, so all are kept.
func (f *flow) listNamed(region *ir.Region, first int) {
	if !hasNamedBlock(region) {
		return
	}
	keepOrder := region.Entry() == f.order[first] && f.followsDominators(region)
	if keepOrder {
		for _, b := range f.order[first:] {
			f.state(b).listed = false
		}
		f.order = f.order[:first]
	}
	for b := range region.Blocks() {
		if state := f.state(b); !state.listed {
			state.listed = true
			f.order = append(f.order, b)
		}
	}
}

func hasNamedBlock(region *ir.Region) bool {
	for b := range region.Blocks() {
		if spirvx.KindOf(b.First()) == spirvx.KindLabel {
			return true
		}
	}
	return false
}

// followsDominators reports whether each listed block of a region follows a listed predecessor. Then some path to it, and
// so each of its dominators, lies before it.
func (f *flow) followsDominators(region *ir.Region) bool {
	for b := region.Entry(); b != nil; b = b.Next() {
		state := f.state(b)
		if !state.listed {
			continue
		}
		if !state.led && !b.IsEntry() {
			return false
		}
		for i := range b.Last().NumSuccessors() {
			f.state(b.Last().Successor(i)).led = true
		}
	}
	return true
}

// explicitMerge returns the merge operation before a block's branch, or nil.
func explicitMerge(b *ir.Block) *ir.Operation {
	if op := b.Last().Prev(); op != nil && b.Last().NumSuccessors() > 0 {
		if opcode := coreOpcode(op); opcode == spv.OpSelectionMerge || opcode == spv.OpLoopMerge {
			return op
		}
	}
	return nil
}

// explicitConstruct returns the instruction that a merge operation stands for.
func (s *serializer) explicitConstruct(op *ir.Operation) *construct {
	s.at = op
	s.leaveOutAttrs(op)
	mark := s.begin()
	s.pushItems(spirvx.Op{Operation: op}.List(), op)
	words := slices.Clone(s.stack[mark:])
	if s.stack = s.stack[:mark]; s.err != nil {
		return nil
	}
	if coreOpcode(op) == spv.OpSelectionMerge {
		return &construct{merge: words[0], control: words[1], parameters: words[2:]}
	}
	return &construct{merge: words[0], next: words[1], control: words[2], parameters: words[3:]}
}

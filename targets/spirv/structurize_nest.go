package spirv

import (
	"fmt"
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

// maxNesting is the depth of constructs beyond which a function keeps plain blocks. Making a region takes time in
// proportion to all that is in it, so this also bounds the cost of each instruction.
const maxNesting = 128

// nesting is the place of a block among the constructs, each of which is known by its header.
type nesting struct {
	outer  *node // the construct that holds the block, not counting one that it heads; nil for the function
	depth  int   // the number of constructs that hold it
	placed bool  // outer and depth are set
	joins  *node // the construct that it is the merge block of
	// entered is whether a branch leads to it.
	entered bool

	header                  *ir.Block // the part of a header that is split off to go in the region, or nil
	firstChild, nextSibling *node     // of a header, the constructs directly in its own
	built                   bool      // its construct has become a region
}

// nest finds the construct of each block. A region can be left only for its merge block, and a loop's goes round only
// from its continue block. If the function does not fit that, nest returns a block that shows it, and what is there.
func (s *structurizer) nest(nodes []node) (misfit *node, why string) {
	s.work, s.headers = s.work[:0], s.headers[:0]
	s.enter(&nodes[0], nil)
	for len(s.work) > 0 {
		n := s.work[len(s.work)-1]
		s.work = s.work[:len(s.work)-1]
		if why := s.follow(n); why != "" {
			return n, why
		}
	}
	for i := range nodes {
		if why := unreachableMisfit(&nodes[i], i == 0); why != "" {
			return &nodes[i], why
		}
	}
	return nil, ""
}

// enter puts a block in a construct, and on the list of those to follow.
func (s *structurizer) enter(n, outer *node) {
	n.outer, n.placed = outer, true
	if outer != nil {
		n.depth = outer.depth + 1
	}
	s.work = append(s.work, n)
}

// follow places the blocks that n names.
func (s *structurizer) follow(n *node) (why string) {
	within := n.outer
	if n.merge != nil {
		if why := s.open(n); why != "" {
			return why
		}
		within = n
	}
	for _, to := range n.succs {
		switch to.entered = true; {
		case within != nil && to == within.mergeNode:
		case within != nil && to == within && n == within.continueNode:
		case within != nil && to == within && within.continueNode != nil:
			return "a continue construct of several blocks"
		case !to.placed:
			s.enter(to, within)
		case to.outer != within || to.joins != nil:
			return "a branch out of a construct, other than to its merge block"
		}
	}
	return ""
}

// open starts the construct that n heads.
func (s *structurizer) open(n *node) (why string) {
	merge, next := n.mergeNode, n.continueNode
	switch {
	case n.depth == maxNesting:
		return fmt.Sprintf("constructs that are nested more than %d deep", maxNesting)
	case !hasPlainControl(n.merge):
		return "the controls of this " + n.merge.Op.String()
	case (next == nil && n.last.Op == spv.OpBranch) || (next != nil && n.last.Op == spv.OpSwitch):
		return n.last.Op.String() + " after " + n.merge.Op.String()
	case merge.placed || merge.continueNode != nil:
		return "a merge block that has another role too"
	case next == n:
		return "a loop whose header is its continue block"
	case next != nil && (next.placed || next == merge || next.merge != nil || !slices.Contains(next.succs, n)):
		return "a continue construct of several blocks"
	}
	s.enter(merge, n.outer)
	merge.joins, s.headers = n, append(s.headers, n)
	if next != nil {
		s.enter(next, n)
	}
	if n.outer != nil {
		n.nextSibling, n.outer.firstChild = n.outer.firstChild, n
	}
	return ""
}

// hasPlainControl reports whether a merge instruction ends with a mask that the spirv dialect knows.
func hasPlainControl(merge *spv.Instruction) bool {
	if merge.Op == spv.OpSelectionMerge {
		return len(merge.Operands) == 2 && spirv.SelectionControl(0).Def().Valid(uint64(merge.Operands[1].Word()))
	}
	return len(merge.Operands) == 3 && spirv.LoopControl(0).Def().Valid(uint64(merge.Operands[2].Word()))
}

// unreachableMisfit says why a block that no branch leads to rules out regions, if it does. What follows a region counts
// as reachable, so such a merge block must not lead on: that would change which values dominate what.
func unreachableMisfit(n *node, isEntry bool) (why string) {
	switch {
	case n.entered || isEntry:
	case n.outer != nil && n == n.outer.continueNode:
		return "an unreachable continue block"
	case len(n.succs) > 0 || len(n.phis) > 0:
		return "an unreachable block with a branch or a phi"
	case n.joins != nil && !usesOnlyDominating(n):
		return "an unreachable merge block that uses values from other blocks"
	}
	return ""
}

// usesOnlyDominating reports whether a merge block takes its values from itself, its header and the function's entry.
func usesOnlyDominating(n *node) bool {
	for op := range n.block.Ops() {
		for _, v := range op.Operands().All() {
			if b := v.Block(); b != n.block && b != n.joins.block && !b.IsEntry() {
				return false
			}
		}
	}
	return true
}

package spirv

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

// flow is the state of the control flow of one function. Its storage serves the next function too.
type flow struct {
	blocks  ptrmap.Map[ir.Block, *blockState]
	pool    []*blockState
	current spv.ID      // the label of the SPIR-V block being written
	order   []*ir.Block // the blocks to write of each open region, the innermost last
	pending []*ir.Block
	edges   []edge
	phis    []phiOperand
	joined  map[joinKey]spv.ID // the first of the phis that stand for the arguments of several edges
}

// A blockState is what is known of a block. One that holds a selection or a loop becomes several SPIR-V blocks.
type blockState struct {
	label  spv.ID    // of the first of them
	exit   spv.ID    // of the one with the terminator, once that is known to have a label
	listed bool      // the block is, or will be, written
	led    bool      // a block before it branches to it
	feeds  *ir.Block // the last block whose phis took an edge from this one
}

func (f *flow) reset() {
	f.blocks.Reset()
	f.phis, f.joined = f.phis[:0], nil
}

func (f *flow) state(b *ir.Block) *blockState {
	state, ok := f.blocks.Get(b)
	if !ok {
		if f.blocks.Len() == len(f.pool) {
			f.pool = append(f.pool, new(blockState))
		}
		state = f.pool[f.blocks.Len()]
		*state = blockState{}
		f.blocks.Set(b, state)
	}
	return state
}

// list adds to the order, depth first, the blocks that are reached from start and are not yet listed. That puts every
// block after its dominators, as SPIR-V requires. It returns the place of the first.
func (f *flow) list(start *ir.Block) (first int) {
	first = len(f.order)
	for f.pending = append(f.pending[:0], start); len(f.pending) > 0; {
		b := f.pending[len(f.pending)-1]
		f.pending = f.pending[:len(f.pending)-1]
		if state := f.state(b); !state.listed {
			state.listed = true
			f.order = append(f.order, b)
			for i := b.Last().NumSuccessors() - 1; i >= 0; i-- {
				f.pending = append(f.pending, b.Last().Successor(i))
			}
		}
	}
	return first
}

// listedBlocks writes the blocks of the order from first on, but for some that are done, and drops them all from it.
func (s *serializer) listedBlocks(first, done int) {
	for i := first + done; i < len(s.order) && s.err == nil; i++ {
		s.block(s.order[i], nil)
	}
	s.order = s.order[:first]
}

func (s *serializer) label(b *ir.Block) spv.ID {
	state := s.state(b)
	if state.label == 0 {
		state.label = s.newID()
	}
	return state.label
}

func (s *serializer) startBlock(label spv.ID) {
	s.body.Add(spv.OpLabel, label)
	s.endLines()
	s.current = label
}

// A construct is the merge instruction that a header block must end with, before its branch.
type construct struct {
	merge      spv.ID
	next       spv.ID // the continue target of a loop, or 0 for a selection
	control    uint32
	parameters []uint32 // of the control
}

func (s *serializer) writeMerge(c *construct) {
	var start int
	switch {
	case c == nil:
		return
	case c.next == 0:
		start = s.body.Begin(spv.OpSelectionMerge, c.merge, c.control)
	default:
		start = s.body.Begin(spv.OpLoopMerge, c.merge, c.next, c.control)
	}
	s.body.Words = append(s.body.Words, c.parameters...)
	s.end(&s.body, start)
}

// block writes a block, which is the header of a construct unless that is nil.
func (s *serializer) block(b *ir.Block, heads *construct) {
	s.startBlock(s.label(b))
	s.writePhis(b)
	s.blockBody(b, heads)
}

func (s *serializer) blockBody(b *ir.Block, heads *construct) {
	last, merge := b.Last(), explicitMerge(b)
	if merge != nil {
		if s.at = merge; heads != nil {
			s.failf("the header of a selection or a loop cannot have a merge operation too")
		}
		heads = s.explicitConstruct(merge)
	}
	if heads != nil && heads.next != 0 && !s.canHeadLoop(b) {
		// The back edge comes to this label, so the merge instruction stays here, and the rest moves on.
		s.writeLine(&s.body, cmp.Or(merge, b.Parent()))
		s.writeMerge(heads)
		rest := s.newID()
		s.body.Add(spv.OpBranch, rest)
		s.startBlock(rest)
		heads = nil
	}
	for op := b.First(); op != last && op != merge && s.err == nil; op = op.Next() {
		s.operation(op)
	}
	if s.err == nil {
		s.terminator(last, heads)
		s.writeStragglers()
	}
	s.state(b).exit = s.current
}

// canHeadLoop reports whether b becomes one SPIR-V block with a branch that may follow OpLoopMerge.
func (s *serializer) canHeadLoop(b *ir.Block) bool {
	last := b.Last()
	kind := s.planOf(last).kind
	return lastConstruct(b) == nil && (kind == spirv.KindBranch || kind == spirv.KindBranchConditional && !edgesConflict(last, 0, 1))
}

// lastConstruct returns the last selection or loop in b that has blocks, or nil.
func lastConstruct(b *ir.Block) *ir.Operation {
	for op := b.Last(); op != nil; op = op.Prev() {
		if len(op.Regions()) == 1 && op.Region(0).NumBlocks() > 1 {
			if kind := spirv.KindOf(op); kind == spirv.KindSelection || kind == spirv.KindLoop {
				return op
			}
		}
	}
	return nil
}

// openConstruct reports whether a selection or a loop has blocks to write. If so, closeConstruct must follow.
func (s *serializer) openConstruct(op *ir.Operation) bool {
	s.leaveOutAttrs(op)
	if op.Region(0).NumBlocks() > 1 {
		s.state(op.Region(0).Last()).listed = true
		return s.descend()
	}
	if op.NumResults() > 0 {
		s.failf("'%s' has results, but no blocks to give them", op.Name())
	}
	return false
}

// closeConstruct starts the merge block, in which the block that holds op goes on.
func (s *serializer) closeConstruct(op *ir.Operation, needsPhis bool) {
	merge := op.Region(0).Last()
	s.startBlock(s.label(merge))
	if s.at = merge.Last(); needsPhis {
		s.writePhis(merge)
	}
	for i, result := range op.Results().All() {
		s.values.Set(result, s.valueID(merge.Last().Operand(i)))
	}
	s.ascend()
}

func (s *serializer) selection(op *ir.Operation) {
	if !s.openConstruct(op) {
		return
	}
	region := op.Region(0)
	for b := range region.Blocks() {
		s.label(b)
	}
	header := region.Entry()
	first := s.list(header)
	s.listNamed(region, first)
	s.body.Add(spv.OpBranch, s.label(header))
	s.block(header, &construct{merge: s.label(region.Last()), control: uint32(spirv.SelectionOp{Operation: op}.SelectionControl())})
	s.listedBlocks(first, 1)
	s.closeConstruct(op, true)
}

func (s *serializer) loop(op *ir.Operation) {
	if !s.openConstruct(op) {
		return
	}
	// The entry block is only a branch to the header, which ends the block that holds the loop.
	region := op.Region(0)
	entry, merge := region.Entry(), region.Last()
	header, next := entry.Next(), merge.Prev()
	for b := header; b != nil; b = b.Next() {
		s.label(b)
	}
	*s.state(entry) = blockState{exit: s.current, listed: true}
	s.state(next).listed = true
	first := s.list(header)
	s.state(next).listed = false
	s.list(next)
	s.listNamed(region, first)
	s.body.Add(spv.OpBranch, s.label(header))
	control := uint32(spirv.LoopOp{Operation: op}.LoopControl())
	s.block(header, &construct{merge: s.label(merge), next: s.label(next), control: control})
	s.listedBlocks(first, 1)
	s.closeConstruct(op, slices.ContainsFunc(merge.Args(), (*ir.Value).HasUses))
}

package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

// An edge is one successor of a branch.
type edge struct {
	branch *ir.Operation
	index  int
}

func (e edge) args() ir.Operands { return e.branch.Info().SuccessorOperands(e.branch, e.index) }

// A phiOperand is a value and a label in the body that are filled in at the end, when both are known.
type phiOperand struct {
	edge
	arg, offset int
}

type joinKey struct {
	branch *ir.Operation
	target *ir.Block
}

// writePhis writes an OpPhi for each argument of b, with one operand for each predecessor that is written.
func (s *serializer) writePhis(b *ir.Block) {
	if len(b.Args()) == 0 {
		return
	}
	s.edges = s.edges[:0]
	for branch, i := range b.Uses() {
		if from := s.state(branch.Block()); from.listed && from.feeds != b {
			from.feeds = b
			s.edges = append(s.edges, edge{branch, i})
		}
	}
	for i, arg := range b.Args() {
		typeID, id := s.typeID(arg.Type()), s.newID()
		s.values.Set(arg, id)
		start := s.body.Begin(spv.OpPhi, typeID, id)
		for _, e := range s.edges {
			s.reserveExit(e.branch.Block())
			s.phis = append(s.phis, phiOperand{e, i, len(s.body.Words)})
			s.body.Words = append(s.body.Words, 0, 0)
		}
		s.end(&s.body, start)
	}
}

// reserveExit numbers the last label of a block that is yet to be written, at the moment when MLIR does.
func (s *serializer) reserveExit(b *ir.Block) {
	if state := s.state(b); state.exit == 0 {
		if op := lastConstruct(b); op != nil {
			b = op.Region(0).Last()
		}
		state.exit = s.label(b)
	}
}

func (s *serializer) completePhis() {
	for _, phi := range s.phis {
		if s.err != nil {
			return
		}
		s.at = phi.branch
		value := s.valueID(phi.args().At(phi.arg))
		if first, ok := s.joined[joinKey{phi.branch, phi.branch.Successor(phi.index)}]; ok {
			value = first + spv.ID(phi.arg)
		}
		s.body.Words[phi.offset], s.body.Words[phi.offset+1] = value, s.state(phi.branch.Block()).exit
	}
}

// terminator ends a block, which is the header of a construct unless that is nil.
func (s *serializer) terminator(op *ir.Operation, heads *construct) {
	if s.at = op; op.NumSuccessors() > 0 {
		s.writeLine(&s.body, op) // for the merge instruction too, if there is one
	}
	switch s.planOf(op).kind {
	case spirv.KindBranch:
		s.jump(op.Successor(0), heads)
	case spirv.KindBranchConditional:
		s.branchConditional(op, heads)
	case spirv.KindSwitch:
		s.branchSwitch(op, heads)
	default:
		s.operation(op)
		return
	}
	s.leaveOutAttrs(op)
}

func (s *serializer) jump(target *ir.Block, heads *construct) {
	label := s.label(target)
	if s.writeMerge(heads); heads != nil && heads.next == 0 {
		// OpSelectionMerge may not precede OpBranch.
		s.body.Add(spv.OpSwitch, s.i32(0), label)
	} else {
		s.body.Add(spv.OpBranch, label)
	}
}

func (s *serializer) branchConditional(op *ir.Operation, heads *construct) {
	// Version 1.6 forbids one label in both places.
	if conflict := edgesConflict(op, 0, 1); conflict || op.Successor(0) == op.Successor(1) && s.version >= spirv.VersionV1_6 {
		if conflict {
			s.joinEdges(op, []int{0, 1})
		}
		s.jump(op.Successor(0), heads)
		return
	}
	onTrue, onFalse := s.label(op.Successor(0)), s.label(op.Successor(1))
	s.writeMerge(heads)
	s.writeConditional(op, onTrue, onFalse)
}

func (s *serializer) writeConditional(op *ir.Operation, onTrue, onFalse spv.ID) {
	mark := s.begin(s.valueID(op.Operand(0)), onTrue, onFalse)
	for _, weight := range (spirv.BranchConditionalOp{Operation: op}).BranchWeights() {
		s.push(uint32(weight.(*ir.IntegerAttr).Uint64()))
	}
	s.emit(&s.body, spv.OpBranchConditional, mark)
}

func (s *serializer) branchSwitch(op *ir.Operation, heads *construct) {
	for _, group := range conflictingEdges(op) {
		s.joinEdges(op, group)
	}
	mark := s.begin(s.valueID(op.Operand(0)), s.label(op.Successor(0)))
	for i := 1; i < op.NumSuccessors(); i++ {
		s.pushCase(op, i, s.label(op.Successor(i)))
	}
	s.writeMerge(heads)
	s.emit(&s.body, spv.OpSwitch, mark)
}

// pushCase pushes the literal of successor i of a switch, and a label.
func (s *serializer) pushCase(op *ir.Operation, i int, label spv.ID) {
	literals, ok := op.Slot(spirv.SlotSwitchLiterals).(*ir.DenseAttr)
	if !ok || int64(i) > literals.Len() {
		s.failf("a case of the switch has no literal")
		return
	}
	s.pushLiteral(op.Operand(0).Type(), literals.Bits(i-1).Uint64())
	s.push(label)
}

// edgesConflict reports whether two edges of a branch take different values to one block.
func edgesConflict(op *ir.Operation, i, j int) bool {
	if op.Successor(i) != op.Successor(j) {
		return false
	}
	first, second := edge{op, i}.args(), edge{op, j}.args()
	for k, v := range first.All() {
		if v != second.At(k) {
			return true
		}
	}
	return false
}

// conflictingEdges returns, for each block that a branch takes different values to, all the edges that lead there.
func conflictingEdges(op *ir.Operation) (groups [][]int) {
	if op.NumOperands() == 1 {
		return nil
	}
	places := map[*ir.Block]int{}
	for i := range op.NumSuccessors() {
		if place, ok := places[op.Successor(i)]; ok {
			groups[place] = append(groups[place], i)
		} else {
			places[op.Successor(i)] = len(groups)
			groups = append(groups, []int{i})
		}
	}
	return slices.DeleteFunc(groups, func(group []int) bool {
		return !slices.ContainsFunc(group[1:], func(i int) bool { return edgesConflict(op, group[0], i) })
	})
}

// joinEdges chooses among the arguments of several edges to one block, which a phi there cannot tell apart. It does so
// ahead of the branch, in a selection of its own: blocks put on the edges would break the rules for back edges and cases.
func (s *serializer) joinEdges(op *ir.Operation, group []int) {
	join := s.newID()
	sources := []spv.ID{s.current} // the first edge goes straight to the join
	for range group[1:] {
		sources = append(sources, s.newID())
	}
	s.writeMerge(&construct{merge: join})
	if spirv.KindOf(op) == spirv.KindBranchConditional {
		s.writeConditional(op, join, sources[1])
	} else {
		mark := s.begin(s.valueID(op.Operand(0)), join)
		for k := 1; k < len(group); k++ {
			s.pushCase(op, group[k], sources[k])
		}
		s.emit(&s.body, spv.OpSwitch, mark)
	}
	for _, label := range sources[1:] {
		s.startBlock(label)
		s.body.Add(spv.OpBranch, join)
	}
	s.startBlock(join)

	target := op.Successor(group[0])
	first := s.bound
	s.bound += spv.ID(len(target.Args()))
	for i, arg := range target.Args() {
		mark := s.begin(s.typeID(arg.Type()), first+spv.ID(i))
		for k, index := range group {
			s.begin(s.valueID(edge{op, index}.args().At(i)), sources[k])
		}
		s.emit(&s.body, spv.OpPhi, mark)
	}
	if s.joined == nil {
		s.joined = map[joinKey]spv.ID{}
	}
	s.joined[joinKey{op, target}] = first
}

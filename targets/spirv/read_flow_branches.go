package spirv

import (
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

func isBranch(op spv.Op) bool {
	return op == spv.OpBranch || op == spv.OpBranchConditional || op == spv.OpSwitch
}

// noteBranch records the branch that ends a block, and its successors.
func (f *functionReader) noteBranch(region *ir.Region, n *node, in *spv.Instruction) {
	operands, first := in.Operands, len(f.succs)
	if in.Op != spv.OpBranch {
		operands = operands[1:]
	}
	for _, operand := range operands {
		if operand.Kind == spv.KindIDRef {
			f.succs = append(f.succs, f.target(region, operand))
		}
	}
	n.last, n.loc, n.succs = in, f.loc, f.succs[first:]
}

// phi makes an argument of the block.
func (f *functionReader) phi(region *ir.Region, n *node, in *spv.Instruction) {
	t := f.typ(in.Type)
	if n == &f.nodes[0] {
		f.failf("the first block of a function cannot have a phi")
	}
	for i := 1; i < len(in.Operands); i += 2 {
		f.mention(region, in.Operands[i].Word())
	}
	if f.err != nil {
		return
	}
	arg := f.b.AddArg(n.block, t, f.loc)
	n.phis = append(n.phis, in)
	f.define(in.Result, arg)

	// An argument has no attributes, so each decoration is an operation.
	for _, d := range f.decorationsOf(in.Result).All() {
		list := []ir.Attribute{spirvx.NextValue(f.ctx)}
		if d.Member != spirvx.NoMember {
			list = append(list, spirvx.Literal(f.ctx, uint32(d.Member)))
		}
		if d.Kind != spirvx.DebugName {
			list = append(list, spirvx.Literal(f.ctx, d.Kind))
		}
		list = append(list, d.List...)
		f.create(&spirvx.Instruction{Kind: spirvx.CoreKind(d.Opcode()), List: list, Values: []*ir.Value{arg}}, f.loc)
	}
}

// collectPhis files the operands of a block's phis by the edge that they come along.
func (f *functionReader) collectPhis(n *node) {
	for _, phi := range n.phis {
		if f.at = phi; len(phi.Operands) != len(n.phis[0].Operands) {
			f.failf("the phis of a block must have the same parents")
			return
		}
	}
	if len(n.phis) > 0 && f.edgeValues == nil {
		f.edgeValues = map[[2]*node]int{}
	}
	for i, phi := range n.phis {
		f.at = phi
		for pairs := phi.Operands; len(pairs) >= 2; pairs = pairs[2:] {
			key := [2]*node{f.node(pairs[1].Word()), n}
			first, ok := f.edgeValues[key]
			if !ok && i == 0 {
				first = len(f.phiIDs)
				f.edgeValues[key] = first
				f.phiIDs = append(f.phiIDs, make([]spv.ID, len(n.phis))...)
				f.phiValues = append(f.phiValues, make([]*ir.Value, len(n.phis))...)
			} else if !ok {
				f.failf("the phis of a block must have the same parents")
				return
			}
			if old := f.phiIDs[first+i]; old != 0 && old != pairs[0].Word() {
				f.failf("the parent %s has two values", pairs[1])
				return
			}
			f.phiIDs[first+i] = pairs[0].Word()
		}
	}
}

// edgeOperands returns the values that an edge gives to the phis of its target. Edges with the same ends share them.
func (f *functionReader) edgeOperands(from, to *node) []*ir.Value {
	if len(to.phis) == 0 {
		return nil
	}
	first, ok := f.edgeValues[[2]*node{from, to}]
	for i, phi := range to.phis {
		if f.at = phi; !ok || f.phiIDs[first+i] == 0 {
			f.failf("there is no value for the parent %%%d", from.label.Result)
			return nil
		}
		if f.phiValues[first+i] != nil {
			break
		}
		id, want := f.phiIDs[first+i], to.block.Args()[i].Type()
		v := f.value(id)
		if v != nil && v.Type() != want {
			f.failf("%%%d has the type '%s', not '%s'", id, v.Type(), want)
		}
		f.phiValues[first+i] = v
	}
	return f.phiValues[first : first+len(to.phis)]
}

// checkParents fails if a phi has a value that no branch took.
func (f *functionReader) checkParents() {
	for i := 0; i < len(f.nodes) && f.err == nil; i++ {
		n := &f.nodes[i]
		if len(n.phis) == 0 {
			continue
		}
		f.at = n.phis[0]
		for pairs := f.at.Operands; len(pairs) >= 2; pairs = pairs[2:] {
			if f.phiValues[f.edgeValues[[2]*node{f.node(pairs[1].Word()), n}]] == nil {
				f.failf("the parent %s does not branch to this block", pairs[1])
			}
		}
	}
}

// branch makes the operation that ends a block, if that is a branch.
func (f *functionReader) branch(n *node) {
	in := n.last
	if !isBranch(in.Op) {
		return
	}
	f.at = in
	f.b.AtEnd(n.block)
	if in.Op == spv.OpBranch {
		if args := f.edgeOperands(n, n.succs[0]); f.err == nil {
			f.jump(n.block, n.succs[0].block, args, n.loc)
		}
		return
	}
	operands, targets, sizes := f.branchOperands[:0], f.branchTargets[:0], f.segments[:0]
	operands = append(operands, f.value(in.Operands[0].Word()))
	for _, to := range n.succs {
		operands = append(operands, f.edgeOperands(n, to)...)
		targets, sizes = append(targets, to.block), append(sizes, int32(len(to.phis)))
	}
	f.branchOperands, f.branchTargets, f.segments = operands, targets, sizes
	if f.at = in; f.err != nil {
		return
	}

	s := &f.state
	start := func(kind spirv.Kind) {
		s.Reset(f.dialect.OpAt(int(kind)), n.loc)
		s.Operands, s.Successors = append(s.Operands, operands...), append(s.Successors, targets...)
	}
	switch in.Op {
	case spv.OpBranchConditional:
		start(spirv.KindBranchConditional)
		setSegments := func() { s.SetOperandSegments(1, sizes[0], sizes[1]) }
		if f.conditionalAttrs(operands[0], in.Operands[3:]); len(in.Operands) == 3 {
			f.createFlow(flowKey{spirv.KindBranchConditional, uint32(sizes[0]), uint32(sizes[1])}, setSegments)
			return
		}
		setSegments()
	default:
		start(spirv.KindSwitch)
		s.SetOperandSegments(1, sizes[0], int32(len(operands))-1-sizes[0])
		s.SetSlot(spirv.SlotSwitchCaseOperandSegments, f.ctx.I32Array(sizes[1:]...))
		f.switchAttrs(operands[0], in.Operands[2:])
	}
	f.b.Create(s)
}

func (f *functionReader) conditionalAttrs(condition *ir.Value, weights []spv.Operand) {
	switch {
	case !ir.IsSignlessInt(condition.Type(), 1):
		f.failf("the condition has the type '%s', which is not Boolean", condition.Type())
	case len(weights) == 0:
	case len(weights) != 2 || weights[0].Word()|weights[1].Word() == 0:
		f.failf("expected two branch weights that are not both zero, or none")
	default:
		onTrue, onFalse := f.ctx.I32(int32(weights[0].Word())), f.ctx.I32(int32(weights[1].Word()))
		f.state.SetSlot(spirv.SlotBranchConditionalBranchWeights, f.ctx.Array(onTrue, onFalse))
	}
}

// switchAttrs sets the literals of a switch, given its pairs of a literal and a label.
func (f *functionReader) switchAttrs(selector *ir.Value, cases []spv.Operand) {
	t, ok := selector.Type().(*ir.IntegerType)
	if !ok || t.Width() == 1 || t.Width() > 64 {
		f.failf("the selector has the type '%s', which is not an integer of up to 64 bits", selector.Type())
		return
	}
	if len(cases) == 0 {
		return
	}
	literals := make([]ir.Attribute, len(cases)/2)
	for i := range literals {
		literals[i] = ir.NewInteger(t, int64(cases[2*i].Uint64()))
	}
	shape := ir.NewVectorType([]int64{int64(len(literals))}, t, nil)
	f.state.SetSlot(spirv.SlotSwitchLiterals, ir.NewDenseFromAttrs(shape, literals...))
}

package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// A function is first read as plain blocks. Its branches are made last, since a phi may name a value that follows it.
// Then its merge instructions become either regions (structurize.go) or operations of the spirvx dialect.

// flowState is what a functionReader keeps about blocks. Its storage serves the next function too.
type flowState struct {
	nodes  []node  // in the order of the binary
	nodeAt []int32 // by instruction, one more than the place of its node, or zero
	succs  []*node

	edgeValues map[[2]*node]int // where the values of a source and a target begin in phiIDs and phiValues
	phiIDs     []spv.ID
	phiValues  []*ir.Value

	plainBranch    ir.OpState // of the last spirv.Branch
	branchOperands []*ir.Value
	branchTargets  []*ir.Block
	segments       []int32
	flowProperties [1 << flowMemoBits]flowMemo
	structurizer
}

// A flowKey is all that the attributes of a selection, a loop or a conditional branch without weights are made from.
type flowKey struct {
	kind          spirv.Kind
	first, second uint32
}

const flowMemoBits = 6

// A flowMemo holds the attributes that were last made from a key.
type flowMemo struct {
	flowKey
	properties *ir.Properties
}

// createFlow makes the operation that f.state describes but for its attributes, which setAttrs adds unless they are known.
func (f *functionReader) createFlow(key flowKey, setAttrs func()) *ir.Operation {
	const multiplier = 0x9E3779B1
	hash := ((uint32(key.kind)*multiplier+key.first)*multiplier + key.second) * multiplier
	memo := &f.flowProperties[hash>>(32-flowMemoBits)]
	if memo.flowKey == key && memo.properties != nil {
		f.state.Properties = memo.properties
		return f.b.Create(&f.state)
	}
	setAttrs()
	op := f.b.Create(&f.state)
	*memo = flowMemo{key, op.Properties()}
	return op
}

// A node is a block of the binary.
type node struct {
	label, merge, last *spv.Instruction // merge is nil unless the block is a header
	loc, mergeLoc      ir.Location      // of last and of merge
	block              *ir.Block
	succs              []*node
	phis               []*spv.Instruction
	mergeNode          *node
	continueNode       *node // nil unless the block heads a loop
	name               *spirvx.LabelAttr
	nesting
}

// body fills the region of a function, whose entry block is there with the parameters. It is given the instructions from
// the first label up to, and without, OpFunctionEnd, and calls instruction for all that are not control flow.
func (f *functionReader) body(region *ir.Region, all []spv.Instruction) {
	f.findNodes(all)
	f.nodes[0].block = region.Entry()
	f.readBlocks(region, all)
	for i := 0; i < len(f.nodes) && f.err == nil; i++ {
		f.collectPhis(&f.nodes[i])
	}
	hasMerges, decorated := false, false
	for i := 0; i < len(f.nodes) && f.err == nil; i++ {
		n := &f.nodes[i]
		f.branch(n)
		hasMerges = hasMerges || n.merge != nil
		decorated = decorated || len(f.entity(n.label.Result).decorations) > 0
	}
	f.checkParents()
	switch {
	case f.err != nil:
	case decorated:
		f.keepMerges(region, &f.nodes[0], "a decorated block")
	case f.opts.Unstructured && !f.opts.Lossless:
	case !hasMerges:
		f.keepDeadParents()
	case f.opts.Unstructured:
		f.keepMerges(region, &f.nodes[0], "a merge instruction among plain blocks")
	default:
		if misfit, why := f.nest(f.nodes); misfit != nil {
			f.keepMerges(region, misfit, why)
		} else {
			f.structurize()
		}
	}
}

// maxReusedEdges is the size of the largest function whose table of edges serves the next.
const maxReusedEdges = 256

// findNodes makes a node for each label.
func (f *functionReader) findNodes(all []spv.Instruction) {
	f.nodes, f.succs = f.nodes[:0], f.succs[:0]
	f.phiIDs, f.phiValues = f.phiIDs[:0], f.phiValues[:0]
	// Clearing a map takes time in proportion to the most that it has held.
	if clear(f.edgeValues); len(f.nodeAt) > maxReusedEdges {
		f.edgeValues = nil
	}
	f.nodeAt = append(f.nodeAt[:0], make([]int32, len(f.instructions))...)
	labels := 0
	for i := range all {
		if all[i].Op == spv.OpLabel {
			labels++
		}
	}
	f.nodes = append(f.nodes, make([]node, labels)...)
	for i, n := 0, 0; n < labels; i++ {
		if in := &all[i]; in.Op == spv.OpLabel {
			f.nodes[n].label = in
			n++
			f.nodeAt[f.localIndex(in.Result)] = int32(n)
		}
	}
}

// node returns the block with a label, or nil.
func (f *functionReader) node(id spv.ID) *node {
	if n := f.nodeAt[f.localIndex(id)]; n != 0 {
		return &f.nodes[n-1]
	}
	return nil
}

// mention returns the block with a label. As in MLIR, blocks join the region in the order of their first mention.
func (f *functionReader) mention(region *ir.Region, id spv.ID) *node {
	n := f.node(id)
	if n == nil {
		f.failf("%%%d is not a block of this function", id)
	} else if n.block == nil {
		n.block = f.b.NewBlock()
		region.Append(n.block)
	}
	return n
}

// target is mention for a block that control may go to.
func (f *functionReader) target(region *ir.Region, label spv.Operand) *node {
	n := f.mention(region, label.Word())
	if n == &f.nodes[0] {
		f.failf("the first block of a function, %%%d, cannot be a target", label.Word())
	}
	return n
}

// readBlocks reads all but the branches and the merge instructions, which it only notes.
func (f *functionReader) readBlocks(region *ir.Region, all []spv.Instruction) {
	var n, latest *node // the open block, and the last that was opened
	for i := 0; i < len(all) && f.err == nil; i++ {
		in := &all[i]
		f.locate(in)
		switch f.at = in; {
		case in.Op == spv.OpLine || in.Op == spv.OpNoLine || in.Op == spv.OpNop:
		case in.Op == spv.OpLabel && n == nil:
			n = f.mention(region, in.Result)
			latest = n
			f.b.AtEnd(n.block)
		case in.Op == spv.OpLabel:
			f.failf("the block %%%d has no terminator", n.label.Result)
		case n == nil && in.Op == spv.OpExtInst && latest != nil:
			f.straggler(latest.block, in)
		case n == nil:
			f.failf("expected a label after the end of a block")
		case isBranch(in.Op):
			f.noteBranch(region, n, in)
			n = nil
		case n.merge != nil:
			f.failf("expected a branch after %s", n.merge.Op)
		case in.Op == spv.OpPhi:
			f.phi(region, n, in)
		case in.Op == spv.OpSelectionMerge || in.Op == spv.OpLoopMerge:
			n.merge, n.mergeLoc, n.mergeNode = in, f.loc, f.target(region, in.Operands[0])
			if in.Op == spv.OpLoopMerge {
				n.continueNode = f.target(region, in.Operands[1])
			}
		default:
			f.instruction(in)
			if last := n.block.Last(); last != nil && last.Has(ir.Terminator) {
				n.last, n = in, nil
			}
		}
	}
	if n != nil {
		f.failf("the block %%%d has no terminator", n.label.Result)
	}
}

// straggler reads an extended instruction that follows the terminator of a block, where spirv-opt ends a debug scope.
func (f *functionReader) straggler(block *ir.Block, in *spv.Instruction) {
	if last := block.Last(); last != nil && last.Has(ir.Terminator) {
		f.b.Before(last)
		defer f.b.AtEnd(block)
	}
	f.instruction(in)
	op := block.Last()
	if op != nil && op.Has(ir.Terminator) {
		op = op.Prev()
	}
	if spirvx.KindOf(op) == spirvx.KindNone || op.NumResults() > 0 {
		f.failf("expected a label after the end of a block")
	} else if f.err == nil {
		op.SetAttr(spirvx.AfterTerminatorAttrName, f.ctx.Unit())
	}
}

// keepDeadParents labels an unreachable block that gives a value to a phi. The serializer then writes all blocks, and not
// only those that it reaches.
func (f *functionReader) keepDeadParents() {
	if len(f.phiIDs) == 0 || f.opts.Strict {
		return
	}
	f.nest(f.nodes) // with no constructs, this only marks what is reached
	for i := range f.nodes {
		n := &f.nodes[i]
		if !n.placed && slices.ContainsFunc(n.succs, func(to *node) bool { return len(to.phis) > 0 }) {
			f.b.AtStart(n.block)
			f.create(&spirvx.Instruction{Kind: spirvx.KindLabel, List: []ir.Attribute{spirvx.NewLabel(f.ctx, 1)}}, n.loc)
			return
		}
	}
}

// keepMerges leaves the blocks plain, in the order of the binary, and makes an operation of each merge instruction.
// The block misfit and the text why say what ruled out regions.
func (f *functionReader) keepMerges(region *ir.Region, misfit *node, why string) {
	if f.at = misfit.label; !f.extend(why) {
		return
	}
	named := uint32(0)
	name := func(n *node) ir.Attribute {
		if n.name == nil {
			named++
			n.name = spirvx.NewLabel(f.ctx, named)
			label := spirvx.Instruction{Kind: spirvx.KindLabel, List: []ir.Attribute{n.name}}
			label.Decorations = f.decorationsOf(n.label.Result)
			f.b.AtStart(n.block)
			f.create(&label, n.loc)
		}
		return n.name
	}
	for i := range f.nodes {
		n := &f.nodes[i]
		n.block.Remove()
		region.Append(n.block)
		if len(f.entity(n.label.Result).decorations) > 0 {
			name(n)
		}
		if n.merge == nil {
			continue
		}
		list := []ir.Attribute{name(n.mergeNode)}
		if n.continueNode != nil {
			list = append(list, name(n.continueNode))
		}
		for _, operand := range n.merge.Operands[len(list):] {
			for _, word := range operand.Words {
				list = append(list, spirvx.Literal(f.ctx, word))
			}
		}
		f.b.Before(n.block.Last())
		f.create(&spirvx.Instruction{Kind: spirvx.CoreKind(uint16(n.merge.Op)), List: list}, n.mergeLoc)
	}
}

func (f *functionReader) create(in *spirvx.Instruction, loc ir.Location) {
	in.Fill(&f.state, f.ctx, loc)
	f.b.Create(&f.state)
}

// decorationsOf returns the decorations of an id in the form of the spirvx dialect, or nil.
func (f *functionReader) decorationsOf(id spv.ID) *spirvx.DecorationsAttr {
	list := f.entity(id).decorations
	if len(list) == 0 {
		return nil
	}
	all, _ := f.extendedDecorations(list).Value.(*spirvx.DecorationsAttr)
	return all
}

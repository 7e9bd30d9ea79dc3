package spirv

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

// structurizer holds the scratch lists for making regions of constructs.
type structurizer struct {
	work    []*node
	headers []*node // each after the one whose construct holds it
	yielded []*ir.Value
}

// structurize makes a region of each construct, which nest has found to fit.
//
// The blocks of a region are in breadth-first order, which depends on which of the constructs inside are regions by then.
// To get MLIR's text this takes them in MLIR's order: those whose header is split come last, and each construct is
// followed by what remains of those inside it.
func (f *functionReader) structurize() {
	split := f.work[:0]
	for i := range f.nodes {
		if n := &f.nodes[i]; n.merge != nil && n.continueNode == nil && f.splitHeader(n, i == 0) {
			split = append(split, n)
		}
	}
	f.work = split
	// An unreachable merge block would be left behind by the region around it, so its own construct goes first.
	for _, n := range slices.Backward(f.headers) {
		if n.outer != nil && !n.mergeNode.entered {
			f.buildNest(n)
		}
	}
	for i := range f.nodes {
		if len(split) > 0 && split[0] == &f.nodes[i] {
			split = split[1:]
		} else if f.nodes[i].merge != nil {
			f.buildNest(&f.nodes[i])
		}
	}
	for _, n := range f.work {
		f.buildNest(n)
	}
}

// splitHeader leaves only the branch in the header of a selection, so that the rest stays outside the region. It reports
// whether MLIR does so too.
func (f *functionReader) splitHeader(n *node, isEntry bool) bool {
	before := n.block
	needed := before.First() != before.Last() || n.joins != nil || len(n.phis) > 0
	if needed || isEntry {
		n.header = f.b.NewBlock()
		before.Region().Insert(n.header, before.Next())
		n.header.Append(before.Last())
		f.jump(before, n.header, nil, n.loc)
	}
	return needed
}

// jump ends a block with a branch.
func (f *functionReader) jump(from, to *ir.Block, args []*ir.Value, loc ir.Location) {
	s := &f.plainBranch
	if s.Info == nil {
		s.Info, s.Successors = f.dialect.OpAt(int(spirv.KindBranch)), make([]*ir.Block, 1)
	}
	s.Loc, s.Operands, s.Successors[0] = loc, args, to
	f.b.AtEnd(from)
	s.Properties = f.b.Create(s).Properties()
}

func (f *functionReader) buildNest(n *node) {
	if n.built {
		return
	}
	n.built = true
	f.buildConstruct(n)
	for child := n.firstChild; child != nil; child = child.nextSibling {
		f.buildNest(child)
	}
}

// buildConstruct moves the blocks of a construct into a new operation at the start of its merge block, which from then on
// takes the branches that went to the header.
func (f *functionReader) buildConstruct(n *node) {
	header, after := n.block, n.mergeNode.block
	if n.header != nil {
		header = n.header
	}
	region, merge := f.b.NewRegion(), f.b.NewBlock()
	after.ReplaceAllUsesWith(merge)
	gatherBlocks(region, header, merge)
	for branch, i := range header.Uses() {
		if branch.ParentRegion() != region {
			branch.SetSuccessor(i, after)
		}
	}

	// The phis of the merge block come first among the results, and then the values that are used outside.
	phis := after.Args()
	f.yielded = f.yielded[:0]
	for _, phi := range phis {
		f.yielded = append(f.yielded, f.b.AddArg(merge, phi.Type(), phi.Loc()))
	}
	f.yielded = appendEscaping(f.yielded, region)
	if next := n.continueNode; next != nil {
		next.block.Remove()
		region.Append(next.block)
	}
	region.Append(merge)

	op := f.constructOp(n, region)
	for i, result := range op.Results().All() {
		if i < len(phis) {
			phis[i].ReplaceAllUsesWith(result)
			continue
		}
		for use := range f.yielded[i].Uses() {
			if !isWithin(use.Owner(), region) {
				use.Set(result)
			}
		}
	}
	for i := len(phis) - 1; i >= 0; i-- {
		after.RemoveArg(i)
	}
	if n.continueNode != nil {
		for _, phi := range header.Args() {
			f.b.AddArg(after, phi.Type(), phi.Loc())
		}
		entry := f.b.NewBlock()
		region.Insert(entry, header)
		f.jump(entry, header, after.Args(), n.mergeLoc)
	}
}

// constructOp ends the last block of a region by yielding f.yielded, and makes the operation that holds the region.
func (f *functionReader) constructOp(n *node, region *ir.Region) *ir.Operation {
	s := &f.state
	s.Reset(f.dialect.OpAt(int(spirv.KindMerge)), n.mergeLoc)
	s.Operands = append(s.Operands, f.yielded...)
	f.b.AtEnd(region.Last())
	f.b.Create(s)

	kind, control := spirv.KindSelection, n.merge.Operands[len(n.merge.Operands)-1].Word()
	if n.continueNode != nil {
		kind = spirv.KindLoop
	}
	s.Reset(f.dialect.OpAt(int(kind)), n.mergeLoc)
	for _, v := range f.yielded {
		s.Types = append(s.Types, v.Type())
	}
	s.Regions = append(s.Regions, region)
	f.b.AtStart(n.mergeNode.block)
	return f.createFlow(flowKey{kind: kind, first: control}, func() {
		if kind == spirv.KindLoop {
			s.SetSlot(spirv.SlotLoopLoopControl, spirv.LoopControl(control).Attr(f.ctx))
		} else {
			s.SetSlot(spirv.SlotSelectionSelectionControl, spirv.SelectionControl(control).Attr(f.ctx))
		}
	})
}

// gatherBlocks moves to an empty region, breadth first, the blocks that are reached from header short of merge.
func gatherBlocks(region *ir.Region, header, merge *ir.Block) {
	header.Remove()
	region.Append(header)
	for b := header; b != nil; b = b.Next() {
		for i := range b.Last().NumSuccessors() {
			if next := b.Last().Successor(i); next != merge && next.Region() != region {
				next.Remove()
				region.Append(next)
			}
		}
	}
}

// appendEscaping appends the values of a region's blocks that are used outside it. As in MLIR, an operation's results go
// together, and a block's arguments follow its operations.
func appendEscaping(values []*ir.Value, region *ir.Region) []*ir.Value {
	for b := region.Entry(); b != nil; b = b.Next() {
		for op := b.First(); op != nil; op = op.Next() {
			for i := range op.NumResults() {
				if escapes(op.Result(i), region) {
					values = append(values, op.Results().Values()...)
					break
				}
			}
		}
		for _, arg := range b.Args() {
			if escapes(arg, region) {
				values = append(values, arg)
			}
		}
	}
	return values
}

func escapes(v *ir.Value, region *ir.Region) bool {
	for use := range v.Uses() {
		if !isWithin(use.Owner(), region) {
			return true
		}
	}
	return false
}

// isWithin reports whether an operation is in a region, at any depth.
func isWithin(op *ir.Operation, region *ir.Region) bool {
	for op != nil && op.ParentRegion() != region {
		op = op.Parent()
	}
	return op != nil
}

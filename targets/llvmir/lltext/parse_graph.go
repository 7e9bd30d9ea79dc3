package lltext

import (
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A draft is a metadata node that has been parsed, and may still wait for its operands. Nodes are built after their
// operands, whatever the order of the text, so that only a cycle of uniqued nodes needs a temporary.
type draft struct {
	// MDNode is the result; while the draft is open, it is nil or a temporary. It is embedded so that the draft passes for
	// metadata, and can stand in for it among the operands of others.
	*lir.MDNode
	operands []lir.Metadata
	ints     []uint64
	settled  uint32 // how many operands at the start are known to be no drafts
	kind     lir.NodeKind
	distinct bool
	waits    bool // it was parsed with a draft among its operands
	open     bool // its operands are being built
}

// declareNodes returns an empty draft for each definition of a numbered node.
func (p *parser) declareNodes(spans []span) []draft {
	drafts := make([]draft, len(spans))
	p.nodes.dense = slices.Grow(p.nodes.dense, len(spans))
	for i, s := range spans {
		p.seek(s.start)
		id := p.mention()
		if p.nodes.get(id.symbol) != nil {
			failAt(id.pos, "redefinition of metadata '!%v'", id)
		}
		p.nodes.set(id.symbol, &drafts[i])
	}
	return drafts
}

// breaksCycles reports whether the node is made before its operands. Scopes and locations within a function are not, as
// they are in no cycle without its subprogram, and are uniqued faster if they know that from the start.
func (d *draft) breaksCycles() bool {
	return d.distinct && d.kind != lir.DILocation && d.kind != lir.DILexicalBlock
}

func (f *file) buildNodes(drafts []draft) {
	for i := range drafts {
		if d := &drafts[i]; d.breaksCycles() {
			d.MDNode = f.ctx.Node(d.kind, true, d.operands, d.ints)
		}
	}
	var stack []*draft
	for i := range drafts {
		d := &drafts[i]
		if !d.breaksCycles() {
			stack = f.build(d, stack)
			continue
		}
		for slot, md := range d.operands {
			if operand, ok := md.(*draft); ok {
				stack = f.build(operand, stack)
				f.ctx.SetOperand(d.MDNode, slot, operand.MDNode)
			}
		}
	}
	f.built = make([]*lir.MDNode, len(f.nodes.dense))
	for number, d := range f.nodes.dense {
		if d != nil {
			f.built[number] = d.Resolved()
		}
	}
}

// builtNode returns the node with a number once all are built, or nil if there is none.
func (f *file) builtNode(number uint64) *lir.MDNode {
	if number < uint64(len(f.built)) {
		return f.built[number]
	}
	if d := f.nodes.get(symbol{number: uint32(number)}); d != nil {
		return d.Resolved()
	}
	return nil
}

// build gives a draft its node. It returns the stack, which is scratch space.
func (f *file) build(root *draft, stack []*draft) []*draft {
	if root.MDNode == nil {
		stack = append(stack, root)
	}
	for len(stack) > 0 {
		d := stack[len(stack)-1]
		d.open = true
		if operand := f.unbuiltOperand(d); operand != nil {
			stack = append(stack, operand)
		} else {
			stack = stack[:len(stack)-1]
			f.finishDraft(d)
		}
	}
	return stack
}

// unbuiltOperand replaces the drafts among the operands of d, up to the first that must be built, which it returns.
func (f *file) unbuiltOperand(d *draft) *draft {
	for slot := int(d.settled); d.waits && slot < len(d.operands); slot++ {
		operand, ok := d.operands[slot].(*draft)
		if !ok {
			continue
		}
		if operand.MDNode == nil && !operand.open {
			d.settled = uint32(slot)
			return operand
		}
		if operand.MDNode == nil {
			operand.MDNode = f.ctx.Temporary()
		}
		d.operands[slot] = operand.Resolved()
	}
	return nil
}

// finishDraft makes the node of a draft that waits for nothing.
func (f *file) finishDraft(d *draft) {
	node := f.ctx.Node(d.kind, d.distinct, d.operands, d.ints)
	if d.MDNode != nil {
		f.ctx.Replace(d.MDNode, node)
	}
	d.MDNode, d.open = node, false
}

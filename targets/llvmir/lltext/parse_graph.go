package lltext

import "github.com/goir-dev/goir/targets/llvmir/lir"

// A draft is a metadata node that has been parsed, and may still wait for its operands. Nodes are built after their
// operands, whatever the order of the text, so that only a cycle of uniqued nodes needs a temporary.
type draft struct {
	kind     lir.NodeKind
	distinct bool
	open     bool // its operands are being built
	operands []lir.Metadata
	ints     []uint64
	links    []link
	// node is the result; while the draft is open, it is nil or a temporary.
	node *lir.MDNode
}

// A link is an operand that is not built yet.
type link struct {
	slot   int
	target *draft
}

// declareNodes returns an empty draft for each definition of a numbered node.
func (p *parser) declareNodes(spans []span) []draft {
	drafts := make([]draft, len(spans))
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

func (f *file) buildNodes(drafts []draft) {
	for i := range drafts {
		if d := &drafts[i]; d.distinct {
			d.node = f.ctx.Node(d.kind, true, d.operands, d.ints)
		}
	}
	var stack []*draft
	for i := range drafts {
		d := &drafts[i]
		if !d.distinct {
			stack = f.build(d, stack)
			continue
		}
		for _, l := range d.links {
			stack = f.build(l.target, stack)
			f.ctx.SetOperand(d.node, l.slot, l.target.node)
		}
	}
	f.nodesBuilt = true
}

// build gives a draft its node. It returns the stack, which is scratch space.
func (f *file) build(root *draft, stack []*draft) []*draft {
	if root.node == nil {
		stack = append(stack, root)
	}
	for len(stack) > 0 {
		d := stack[len(stack)-1]
		d.open = true
		if len(d.links) == 0 {
			stack = stack[:len(stack)-1]
			f.finishDraft(d)
			continue
		}
		l := d.links[0]
		if l.target.node == nil && !l.target.open {
			stack = append(stack, l.target)
			continue
		}
		if l.target.node == nil {
			l.target.node = f.ctx.Temporary()
		}
		d.operands[l.slot], d.links = l.target.node.Resolved(), d.links[1:]
	}
	return stack
}

// finishDraft makes the node of a uniqued draft that waits for nothing.
func (f *file) finishDraft(d *draft) {
	node := f.ctx.Node(d.kind, false, d.operands, d.ints)
	if d.node != nil {
		f.ctx.Replace(d.node, node)
	}
	d.node, d.open = node, false
}

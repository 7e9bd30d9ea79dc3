package bitcode

import (
	"github.com/goir-dev/goir/internal/chunk"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A record may refer to later ones, but a uniqued node can only be made of its final operands. So until its block ends,
// a stand-in takes the place of such a node, and of such an operand. Stand-ins embed lir.Metadata only to pass for it.
type (
	// forward is an operand that is not read yet.
	forward struct {
		lir.Metadata
		id        uint64
		namesType bool // a string here is a typeIdentifier
	}
	// draft is a uniqued node with a stand-in among its operands.
	draft struct {
		lir.Metadata
		kind     lir.NodeKind
		operands []lir.Metadata
		ints     []uint64
		// node is the result; before that, it is a temporary if an earlier draft needed one to close a cycle.
		node *lir.MDNode
	}
	// typeIdentifier is the identifier of a composite type, by which LLVM 3.8 referred to it.
	typeIdentifier struct {
		lir.Metadata
		name lir.MDString
	}
)

func isStandIn(md lir.Metadata) bool {
	switch md.(type) {
	case *forward, *draft, *typeIdentifier:
		return true
	}
	return false
}

// lookup returns the metadata with the given number, or nil if there is none yet.
func (r *metadataReader) lookup(id uint64) lir.Metadata {
	if id < uint64(len(r.metadata.items)) {
		return r.metadata.items[id]
	}
	if id -= uint64(len(r.metadata.items)); id < uint64(len(r.items)) {
		return r.items[id]
	}
	return nil
}

// operand returns the operand of a node for a reference, which is zero for null and otherwise one more than a number.
func (r *metadataReader) operand(reference uint64) lir.Metadata {
	if reference == 0 {
		return nil
	}
	if md := r.lookup(reference - 1); md != nil {
		return r.shareable(md)
	}
	f := chunk.New(&r.forwards)
	f.id = reference - 1
	return f
}

// shareable returns md, which must not belong to one function.
func (r *metadataReader) shareable(md lir.Metadata) lir.Metadata {
	switch md.(type) {
	case *lir.MDNode, lir.MDString, *lir.Constant, *draft:
	default:
		r.failf("a node holds a function's local value, or a DIArgList")
	}
	return md
}

// newFields returns the empty slots of a node of the given kind.
func (r *metadataReader) newFields(kind lir.NodeKind) (operands []lir.Metadata, ints []uint64) {
	shape := shapeOf(nodeLayouts[kind].code)
	return chunk.Cut(&r.operands, shape.numOperands), chunk.Cut(&r.ints, shape.numInts)
}

// node returns a node or its draft, and keeps the slices.
func (r *metadataReader) node(kind lir.NodeKind, distinct bool, operands []lir.Metadata, ints []uint64) lir.Metadata {
	waits := false
	for _, md := range operands {
		waits = waits || isStandIn(md)
	}
	if waits && !distinct {
		d := &draft{kind: kind, operands: operands, ints: ints}
		r.drafts = append(r.drafts, d)
		return d
	}
	n := r.ctx.Node(kind, distinct, operands, ints)
	if waits {
		r.incomplete = append(r.incomplete, n)
	}
	return n
}

// settle returns what md stands for, once all the records of the block are read.
func (r *metadataReader) settle(md lir.Metadata, namesType bool) lir.Metadata {
	if f, ok := md.(*forward); ok {
		md, namesType = r.shareable(r.itemAt(f.id)), namesType || f.namesType
	}
	if t, ok := md.(*typeIdentifier); ok {
		md, namesType = t.name, true
	}
	if name, ok := md.(lir.MDString); ok && namesType && r.old.types[name] != nil {
		md = r.old.types[name]
	}
	switch md := md.(type) {
	case *draft:
		if md.node == nil {
			md.node = r.ctx.Temporary()
		}
		return md.node.Resolved()
	case *lir.MDNode:
		return md.Resolved()
	}
	return md
}

// link replaces the stand-ins of a block, whose first item has the given index.
func (r *metadataReader) link(first int) {
	for _, d := range r.drafts {
		for i, md := range d.operands {
			d.operands[i] = r.settle(md, false)
		}
		temporary := d.node
		if d.node = r.ctx.Node(d.kind, false, d.operands, d.ints); temporary != nil {
			r.ctx.Replace(temporary, d.node)
		}
	}
	for _, n := range r.incomplete {
		for i, md := range n.Operands() {
			if isStandIn(md) {
				r.ctx.SetOperand(n, i, r.settle(md, false))
			}
		}
	}
	if len(r.drafts)+len(r.old.typeLists) > 0 {
		r.upgradeTypeLists()
		for i, md := range r.items[first:] {
			r.items[first+i] = r.settle(md, false)
		}
	}
	r.drafts, r.incomplete = r.drafts[:0], r.incomplete[:0]
}

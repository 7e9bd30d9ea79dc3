package bitcode

import (
	"cmp"
	"errors"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// metadataNumbering lists the module's metadata in the order of its numbers. Distinct nodes come before uniqued ones,
// and a uniqued node after its operands, since only a distinct node refers forwards at no cost to the reader.
type metadataNumbering struct {
	mdStrings         list[lir.MDString]
	mdConstants       []*lir.Constant
	distinct, uniqued []*lir.MDNode
	nodeNumbers       []uint32 // by ID; during the walk, only whether the node was seen
	mdKinds           list[lir.MDKind]
}

func (n *metadataNumbering) numMetadata() int {
	return len(n.mdStrings.items) + len(n.mdConstants) + len(n.distinct) + len(n.uniqued)
}

func (n *metadataNumbering) orderNodes() {
	next := uint32(len(n.mdStrings.items) + len(n.mdConstants))
	for _, nodes := range [...][]*lir.MDNode{n.distinct, n.uniqued} {
		for _, node := range nodes {
			n.nodeNumbers[node.ID()] = next
			next++
		}
	}
}

func (n *numbering) nodeID(node *lir.MDNode) uint64 {
	return uint64(n.nodeNumbers[node.Resolved().ID()])
}

// reference returns one more than the number of a string, a constant or a node, and zero for anything else.
func (n *numbering) reference(md lir.Metadata) uint64 {
	switch md := md.(type) {
	case *lir.MDNode:
		if md != nil {
			return n.nodeID(md) + 1
		}
	case lir.MDString:
		return n.mdStrings.numbers[md] + 1
	case *lir.Constant:
		return uint64(len(n.mdStrings.items)) + uint64(n.constantInfos[md.ID()].metadata)
	}
	return 0
}

func (w *walker) attached(attachments []lir.Attachment) {
	for _, a := range attachments {
		w.mdKinds.add(a.Kind)
		w.node(a.Node)
	}
	w.attachments = attachments[:0]
}

func (w *walker) metadata(md lir.Metadata) {
	switch md := md.(type) {
	case *lir.MDNode:
		w.node(md)
	case lir.MDString:
		w.mdStrings.add(md)
	case *lir.Constant:
		if w.constant(md); w.constantInfos[md.ID()].metadata == 0 {
			w.mdConstants = append(w.mdConstants, md)
			w.constantInfos[md.ID()].metadata = uint32(len(w.mdConstants))
		}
	case *lir.ArgList:
		for _, v := range md.Values {
			w.metadata(v)
		}
	}
}

// nodeFrame is a node whose operands are being visited.
type nodeFrame struct {
	node *lir.MDNode
	rest []lir.Metadata
}

// node lists what root reaches. It does not recurse, since chains of nodes can be as long as the input.
func (w *walker) node(root *lir.MDNode) {
	if root == nil {
		return
	}
	w.discover(root.Resolved())
	for len(w.stack) > 0 || w.numVisited < len(w.distinct) {
		if len(w.stack) == 0 {
			w.push(w.distinct[w.numVisited])
			w.numVisited++
		}
		top := &w.stack[len(w.stack)-1]
		if len(top.rest) == 0 {
			if !top.node.IsDistinct() {
				w.uniqued = append(w.uniqued, top.node)
			}
			w.stack = w.stack[:len(w.stack)-1]
			continue
		}
		md := top.rest[0]
		top.rest = top.rest[1:]
		if operand, ok := md.(*lir.MDNode); ok {
			w.discover(operand.Resolved())
		} else {
			w.metadata(md)
		}
	}
}

// discover arranges for a node to be visited, unless it was seen before.
func (w *walker) discover(node *lir.MDNode) {
	if w.nodeNumbers[node.ID()] != 0 {
		return
	}
	switch w.nodeNumbers[node.ID()] = 1; {
	case node.Kind() == lir.Placeholder:
		w.err = cmp.Or(w.err, errors.New("a temporary metadata node was never replaced"))
	case node.IsDistinct():
		w.distinct = append(w.distinct, node)
	default:
		w.push(node)
	}
}

func (w *walker) push(node *lir.MDNode) {
	operands := node.Operands()
	if node.Kind() == lir.DIEnumerator {
		operands = operands[:1] // the value is in the record, and there are too many to list for nothing
	}
	w.stack = append(w.stack, nodeFrame{node, operands})
}

package lir

import "unsafe"

// A NodeArena makes nodes, and cuts them from slabs. Its methods return the same nodes as those of its [Context], only
// faster, and what is made together lies together. It is for one goroutine at a time.
type NodeArena struct {
	ctx *Context
	// IDs are taken from the context in runs, since goroutines would contend for each.
	nextID, endID, runLength uint32

	nodes    slab[MDNode]
	operands slab[Metadata]
	ints     slab[uint64]
}

// NewNodeArena returns an arena for the nodes of c.
func (c *Context) NewNodeArena() *NodeArena { return &NodeArena{ctx: c} }

func (a *NodeArena) newID() uint32 {
	if a.nextID == a.endID {
		const longestRun = 128
		a.runLength = min(2*a.runLength+1, longestRun)
		a.endID = a.ctx.numNodes.Add(a.runLength)
		a.nextID = a.endID - a.runLength
	}
	a.nextID++
	return a.nextID - 1
}

// node makes a node, and keeps the slices. If they are the last that were cut from the slabs, and the node exists, they
// are put back.
func (a *NodeArena) node(kind NodeKind, distinct bool, operands []Metadata, ints []uint64) *MDNode {
	n := a.nodes.new()
	n.kind, n.distinct, n.numOperands, n.numInts = kind, distinct, uint32(len(operands)), uint32(len(ints))
	n.operands, n.ints, n.id = unsafe.SliceData(operands), unsafe.SliceData(ints), a.newID()
	same := a.ctx.enter(n)
	if same != n {
		a.nodes.putBack(unsafe.Slice(n, 1))
		a.operands.putBack(operands)
		a.ints.putBack(ints)
		a.nextID--
	}
	return same
}

// Tuple is [Context.Tuple].
func (a *NodeArena) Tuple(operands ...Metadata) *MDNode {
	return a.node(Tuple, false, append(a.operands.take(len(operands))[:0], operands...), nil)
}

// DI is [Context.DI].
func (a *NodeArena) DI(kind NodeKind, distinct bool, values ...FieldInit) *MDNode {
	spec, slots := &nodeSpecs[kind], &fieldSlots[kind]
	operands, ints := a.operands.take(spec.numOperands), a.ints.take(spec.numInts)
	kind.setDefaults(ints)
	for i := range values {
		v := &values[i]
		switch slot := slots[v.field]; {
		case slot.operand > 0 && v.isInt:
			operands[slot.operand-1] = a.ctx.Int64(a.ctx.IntType(64), int64(v.n))
		case slot.operand > 0:
			operands[slot.operand-1] = v.md
		case slot.integer == 0:
			kind.mustSpec(v.field)
		case v.field != FieldColumn || v.n <= maxColumn:
			ints[slot.integer-1] = v.n
		}
	}
	return a.node(kind, distinct, operands, ints)
}

// Location is [Context.Location].
func (a *NodeArena) Location(line, column uint32, scope, inlinedAt *MDNode) *MDNode {
	if column > maxColumn {
		column = 0
	}
	spec := &nodeSpecs[DILocation]
	operands, ints := a.operands.take(spec.numOperands), a.ints.take(spec.numInts)
	operands[0], operands[1], ints[0], ints[1] = scope, inlinedAt, uint64(line), uint64(column)
	return a.node(DILocation, false, operands, ints)
}

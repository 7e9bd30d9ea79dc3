package lir

import "slices"

// A NodeArena makes nodes, and cuts them from slabs. Its methods return the same nodes as those of its [Context], only
// faster, and what is made together lies together. It is for one goroutine at a time.
type NodeArena struct {
	ctx *Context
	// once marks an arena that makes one node, and so keeps no slabs.
	once bool

	nodes    slab[MDNode]
	operands slab[Metadata]
	ints     slab[uint64]
}

// NewNodeArena returns an arena for the nodes of c.
func (c *Context) NewNodeArena() *NodeArena { return &NodeArena{ctx: c} }

func (c *Context) arena() *NodeArena { return &NodeArena{ctx: c, once: true} }

// keep returns a copy of items.
func keep[T any](a *NodeArena, s *slab[T], items []T) []T {
	if len(items) == 0 {
		return nil
	}
	var kept []T
	if a.once {
		kept = make([]T, len(items))
	} else {
		kept = s.take(len(items))
	}
	copy(kept, items)
	return kept
}

// node makes a node. It may change operands, and keeps neither slice.
func (a *NodeArena) node(kind NodeKind, distinct bool, operands []Metadata, ints []uint64) *MDNode {
	key := nodeOf(kind, distinct, operands, ints)
	return a.ctx.enter(&key, func() (n *MDNode) {
		if a.once {
			n = new(MDNode)
		} else {
			n = a.nodes.new()
		}
		*n = nodeOf(kind, distinct, keep(a, &a.operands, operands), keep(a, &a.ints, ints))
		n.unresolved, n.id = key.unresolved, a.ctx.numNodes.Add(1)-1
		return n
	})
}

// Tuple is [Context.Tuple].
func (a *NodeArena) Tuple(operands ...Metadata) *MDNode {
	return a.node(Tuple, false, append(make([]Metadata, 0, 16), operands...), nil)
}

// DI is [Context.DI].
func (a *NodeArena) DI(kind NodeKind, distinct bool, values ...FieldInit) *MDNode {
	spec := &nodeSpecs[kind]
	operands := slices.Grow(make([]Metadata, 0, 19), spec.numOperands)[:spec.numOperands]
	ints := slices.Grow(make([]uint64, 0, 11), spec.numInts)[:spec.numInts]
	kind.setDefaults(ints)
	for i := range values {
		v := &values[i]
		switch f := kind.mustSpec(v.field); {
		case v.field == FieldColumn && v.n > maxColumn:
		case !f.IsOperand():
			ints[f.Slot] = v.n
		case v.isInt:
			operands[f.Slot] = a.ctx.Int64(a.ctx.IntType(64), int64(v.n))
		default:
			operands[f.Slot] = v.md
		}
	}
	return a.node(kind, distinct, operands, ints)
}

// Location is [Context.Location].
func (a *NodeArena) Location(line, column uint32, scope, inlinedAt *MDNode) *MDNode {
	if column > maxColumn {
		column = 0
	}
	return a.node(DILocation, false, []Metadata{scope, inlinedAt}, []uint64{uint64(line), uint64(column), 0, 0, 0})
}

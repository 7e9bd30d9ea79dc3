package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/internal/chunk"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Densely linked types can need exponentially many attributes, so nodes are converted anew only so often.
const freeRepeats, repeatsPerNode = 1 << 19, 32

// A debugGraph turns debug nodes, which form cycles, into attributes, which cannot.
//
// A composite type or subprogram that is reached from within itself gets a recId, and the inner mention becomes a stub
// with that id. An attribute that holds such a stub is open: it has a meaning only within the node that the stub stands
// for. So it is forgotten once that node is done, and the next mention converts it anew.
type debugGraph struct {
	ctx          *ir.Context
	dropElements bool
	lossless     bool

	nodes   idCache[debugNode]
	unused  []debugNode // what is left of the chunk that nodes are cut from
	path    []debugStep // from the node that was asked for to the one at hand
	depth   stackDepth
	repeats int            // less those that the nodes met so far allow
	lost    []lir.NodeKind // of each node that has no attribute
	unnamed error          // about the first constant that has no text in the dialect
}

// A debugNode is what is known about a node.
type debugNode struct {
	attr     ir.Attribute     // nil if the dialect cannot express the node
	id       *ir.DistinctAttr // made when it is first needed, like stub
	stub     *ir.RecordAttr
	filename string // of a scope
	// within is the innermost step that an open attribute has a stub for, and step the node's last place on the path.
	// Both count from one, and are zero if there is none.
	within, step int32
	closed, seen bool
}

type debugStep struct {
	stubs     []int32      // the steps that the attribute has stubs for, in ascending order
	open      []*debugNode // those that are within this step
	recursive int32        // the last step up to this one that can have a stub
}

// exhausted reports whether the graph has given up, so that its attributes are incomplete.
func (g *debugGraph) exhausted() bool { return g.repeats > freeRepeats }

// attr returns the attribute for a node, or nil if n is nil or the dialect cannot express it.
func (g *debugGraph) attr(n *lir.MDNode) ir.Attribute {
	if n = n.Resolved(); n == nil || g.exhausted() {
		return nil
	}
	node := g.nodes.get(uint32(n.ID()))
	if node == nil {
		node = chunk.New(&g.unused)
		g.nodes.set(uint32(n.ID()), node)
	}
	switch {
	case node.closed:
		return node.attr
	case node.within != 0:
		g.mention(node.within)
		return node.attr
	case node.step != 0 && canRecurse(n):
		node.attr, node.within = g.stub(n, node), node.step
		g.mention(node.step)
		return node.attr
	case node.step != 0 && g.path[len(g.path)-1].recursive < node.step:
		return nil // nothing in this cycle can have a stub
	}
	return g.visit(n, node)
}

func canRecurse(n *lir.MDNode) bool {
	return n.Kind() == lir.DICompositeType || n.Kind() == lir.DISubprogram
}

// mention notes that the attribute at hand has stubs for the given steps.
func (g *debugGraph) mention(steps ...int32) {
	top := &g.path[len(g.path)-1]
	for _, step := range steps {
		if i, found := slices.BinarySearch(top.stubs, step); !found {
			top.stubs = slices.Insert(top.stubs, i, step)
		}
	}
}

// isMentioned reports whether the attribute at hand has a stub for itself.
func (g *debugGraph) isMentioned() bool {
	stubs := g.path[len(g.path)-1].stubs
	return len(stubs) > 0 && int(stubs[len(stubs)-1]) == len(g.path)
}

func (g *debugGraph) visit(n *lir.MDNode, node *debugNode) ir.Attribute {
	first, outer := !node.seen, node.step
	if node.seen = true; first {
		g.repeats -= repeatsPerNode
	} else {
		g.repeats++
	}
	node.step = int32(len(g.path) + 1)
	var step debugStep
	if canRecurse(n) {
		step.recursive = node.step
	} else if len(g.path) > 0 {
		step.recursive = g.path[len(g.path)-1].recursive
	}
	g.path = append(g.path, step)
	a := g.descend(n, node)
	if first && a == nil {
		g.lost = append(g.lost, n.Kind())
	}

	step = g.path[len(g.path)-1]
	if g.isMentioned() {
		step.stubs = step.stubs[:len(step.stubs)-1]
	}
	for _, inner := range step.open {
		inner.within = 0
	}
	g.path = g.path[:len(g.path)-1]
	node.attr, node.step, node.closed = a, outer, len(step.stubs) == 0
	if !node.closed {
		node.within = step.stubs[len(step.stubs)-1]
		g.path[node.within-1].open = append(g.path[node.within-1].open, node)
		if top := &g.path[len(g.path)-1]; len(top.stubs) < len(step.stubs) {
			top.stubs, step.stubs = step.stubs, top.stubs
		}
		g.mention(step.stubs...)
	}
	return a
}

// descend is convert as a level of the recursion. It spares most levels the closure that would go on the heap.
func (g *debugGraph) descend(n *lir.MDNode, node *debugNode) ir.Attribute {
	if (g.depth+1)%levelsPerStack == 0 {
		var a ir.Attribute
		g.depth.descend(func() { a = g.convert(n, node) })
		return a
	}
	g.depth++
	a := g.convert(n, node)
	g.depth--
	return a
}

// stub returns what stands for a composite type or subprogram within itself.
func (g *debugGraph) stub(n *lir.MDNode, node *debugNode) ir.Attribute {
	if node.stub != nil {
		return node.stub
	}
	def := llvm.DICompositeTypeAttrDef
	if n.Kind() == lir.DISubprogram {
		def = llvm.DISubprogramAttrDef
	}
	var room [24]ir.Attribute
	params := room[:len(def.Params)]
	params[0], params[1] = ir.NewDistinct(g.ctx.Unit()), g.ctx.Bool(true) // recId and isRecSelf
	node.stub = g.ctx.RecordAttr(def, params...)
	return node.stub
}

// recID returns the recId of the node at hand, or nil if it needs none. Its parts must have been converted.
func (g *debugGraph) recID(node *debugNode) ir.Attribute {
	if g.isMentioned() {
		return node.stub.Param(0)
	}
	return nil
}

func (g *debugGraph) distinctID(node *debugNode) ir.Attribute {
	if node.id == nil {
		node.id = ir.NewDistinct(g.ctx.Unit())
	}
	return node.id
}

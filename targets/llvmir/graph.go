package llvmir

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A graph is the control flow of one function. Its memory is reused for the next.
//
// A phi has one value for each predecessor, whereas a branch may pass different values along several edges to one block.
// So each such edge but the first takes a detour through a block of its own.
type graph struct {
	nodes     []node  // the blocks by their indices, then the detours
	numBlocks int     // without the detours
	edges     []int32 // the target nodes, in a run for each source

	repeats       []repeat
	sorted, stack []int32
}

type node struct {
	block *ir.Block // for a detour, the block that it leads to
	// A block starts with its phis, and may end in another if a hook adds control flow.
	start, end *lir.Block
	// A detour stands for this successor of this branch.
	branch    *ir.Operation
	successor int32

	firstEdge, numEdges int32
	numPreds            int32
	entered             int32 // one more than the first edge into the node from the latest source that has one
	numPredsDone        int32 // how many of the edges into the node come from one that is exported
	visited, connected  bool
	edgesVisited        int32
}

// A repeat is an edge that has the source and the target of the earlier edge first.
type repeat struct{ edge, first int32 }

func (n *node) isDetour() bool { return n.branch != nil }

func (g *graph) target(branch *ir.Operation, successor int) *node {
	return &g.nodes[g.edges[int(g.nodes[branch.Block().Index()].firstEdge)+successor]]
}

// leave records that n is exported, and ends in the given block.
func (g *graph) leave(n *node, end *lir.Block) {
	n.end = end
	for _, target := range g.edges[n.firstEdge:][:n.numEdges] {
		g.nodes[target].numPredsDone++
	}
}

func (g *graph) build(f *function) {
	g.nodes, g.edges = slices.Grow(g.nodes[:0], f.op.Body().NumBlocks()), g.edges[:0]
	block := f.op.Body().Entry()
	for _, start := range f.makeBlocks() {
		g.nodes = append(g.nodes, node{block: block, start: start})
		block = block.Next()
	}
	g.numBlocks = len(g.nodes)
	for i := range g.numBlocks {
		if branch := g.nodes[i].block.Last(); branch != nil {
			g.addEdges(&g.nodes[i], branch)
			g.addDetours(f.exported, branch)
		}
	}
}

// addEdges adds the edges of a branch, and notes the repeats among them.
func (g *graph) addEdges(source *node, branch *ir.Operation) {
	source.firstEdge, source.numEdges = int32(len(g.edges)), int32(branch.NumSuccessors())
	g.repeats = g.repeats[:0]
	for i := range branch.NumSuccessors() {
		edge, index := int32(len(g.edges)), branch.Successor(i).Index()
		g.edges = append(g.edges, int32(index))
		target := &g.nodes[index]
		target.numPreds++
		if target.entered <= source.firstEdge {
			target.entered = edge + 1
		} else if len(target.block.Args()) > 0 {
			g.repeats = append(g.repeats, repeat{edge, target.entered - 1})
		}
	}
}

// addDetours redirects the repeats of a branch, target by target.
func (g *graph) addDetours(f *lir.Function, branch *ir.Operation) {
	slices.SortStableFunc(g.repeats, func(a, b repeat) int { return cmp.Compare(a.first, b.first) })
	for _, r := range g.repeats {
		target := g.edges[r.edge]
		g.edges[r.edge] = int32(len(g.nodes))
		g.nodes = append(g.nodes, node{
			block: g.nodes[target].block, start: f.NewBlock(),
			branch: branch, successor: r.edge - g.nodes[branch.Block().Index()].firstEdge,
			firstEdge: int32(len(g.edges)), numEdges: 1, numPreds: 1,
		})
		g.edges = append(g.edges, target)
	}
}

// order returns the nodes so that each follows those that dominate it: in reverse postorder from the entry, and then from
// each block that is still left. This is also the order in which predecessors and declarations reach the output.
func (g *graph) order() []int32 {
	g.sorted = g.sorted[:0]
	for root := range g.nodes {
		start := len(g.sorted)
		for g.visit(int32(root)); len(g.stack) > 0; {
			top := g.stack[len(g.stack)-1]
			if n := &g.nodes[top]; n.edgesVisited < n.numEdges {
				n.edgesVisited++
				g.visit(g.edges[n.firstEdge+n.edgesVisited-1])
			} else {
				g.sorted, g.stack = append(g.sorted, top), g.stack[:len(g.stack)-1]
			}
		}
		slices.Reverse(g.sorted[start:])
	}
	return g.sorted
}

func (g *graph) visit(index int32) {
	if n := &g.nodes[index]; !n.visited {
		n.visited = true
		g.stack = append(g.stack, index)
	}
}

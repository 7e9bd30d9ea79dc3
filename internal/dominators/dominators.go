// Package dominators computes the dominator tree of a graph of numbered nodes, by the method of Lengauer and Tarjan with
// path compression. It does not recurse, so long chains are safe.
package dominators

const none = -1

// A Graph is a control-flow graph whose entry is node 0.
type Graph struct {
	firstOut, firstIn []int32 // by node: an edge, or none
	edges             []edge
}

type edge struct{ from, to, nextOut, nextIn int32 }

// NewGraph returns a graph of n nodes, at least one, without edges.
func NewGraph(n int) *Graph {
	lists := filled(2 * n)
	return &Graph{firstOut: lists[:n], firstIn: lists[n:], edges: make([]edge, 0, 2*n)}
}

func filled(n int) []int32 {
	s := make([]int32, n)
	for i := range s {
		s[i] = none
	}
	return s
}

// AddEdge adds an edge.
func (g *Graph) AddEdge(from, to int) {
	g.edges = append(g.edges, edge{int32(from), int32(to), g.firstOut[from], g.firstIn[to]})
	g.firstOut[from], g.firstIn[to] = int32(len(g.edges)-1), int32(len(g.edges)-1)
}

// A Tree answers dominance questions in constant time.
type Tree struct {
	rank     []int32 // by node: its place in a depth-first search, or none
	vertices []vertex
}

// A vertex is a reachable node. It refers to others by rank.
type vertex struct {
	node, parent, semi, idom int32
	ancestor, best           int32 // the forest that eval compresses
	bucket, nextInBucket     int32
	start, size              int32 // the interval that its subtree takes in a preorder of the dominator tree
}

// Tree computes the dominators. It uses the graph up.
func (g *Graph) Tree() *Tree {
	t := &Tree{rank: filled(len(g.firstOut)), vertices: make([]vertex, 0, len(g.firstOut))}
	t.search(g)
	t.findDominators(g)
	t.numberSubtrees()
	return t
}

func (t *Tree) search(g *Graph) {
	enter := func(node, parent int32) int32 {
		r := int32(len(t.vertices))
		t.rank[node] = r
		t.vertices = append(t.vertices, vertex{node: node, parent: parent, semi: r, ancestor: none, best: r, bucket: none, size: 1})
		return r
	}
	for r := enter(0, none); r != none; {
		node := t.vertices[r].node
		if g.firstOut[node] == none {
			r = t.vertices[r].parent
			continue
		}
		e := g.edges[g.firstOut[node]]
		if g.firstOut[node] = e.nextOut; t.rank[e.to] == none {
			r = enter(e.to, r)
		}
	}
}

func (t *Tree) findDominators(g *Graph) {
	v := t.vertices
	var path []int32
	// eval returns the vertex of least semidominator between r and the root of its tree in the forest.
	eval := func(r int32) int32 {
		path = path[:0]
		for u := r; v[u].ancestor != none && v[v[u].ancestor].ancestor != none; u = v[u].ancestor {
			path = append(path, u)
		}
		for i := len(path) - 1; i >= 0; i-- {
			u := &v[path[i]]
			above := &v[u.ancestor]
			if v[above.best].semi < v[u.best].semi {
				u.best = above.best
			}
			u.ancestor = above.ancestor
		}
		return v[r].best
	}
	for r := int32(len(v) - 1); r > 0; r-- {
		w := &v[r]
		for e := g.firstIn[w.node]; e != none; e = g.edges[e].nextIn {
			if from := t.rank[g.edges[e].from]; from != none {
				w.semi = min(w.semi, v[eval(from)].semi)
			}
		}
		w.nextInBucket, v[w.semi].bucket = v[w.semi].bucket, r
		w.ancestor = w.parent
		for u := v[w.parent].bucket; u != none; u = v[u].nextInBucket {
			if v[u].idom = eval(u); v[v[u].idom].semi >= v[u].semi {
				v[u].idom = w.parent
			}
		}
		v[w.parent].bucket = none
	}
	for r := 1; r < len(v); r++ {
		if v[r].idom != v[r].semi {
			v[r].idom = v[v[r].idom].idom
		}
	}
}

// numberSubtrees relies on a dominator having a lower rank than what it dominates.
func (t *Tree) numberSubtrees() {
	v := t.vertices
	for r := len(v) - 1; r > 0; r-- {
		v[v[r].idom].size += v[r].size
	}
	free := make([]int32, len(v))
	free[0] = 1
	for r := 1; r < len(v); r++ {
		v[r].start = free[v[r].idom]
		free[v[r].idom] += v[r].size
		free[r] = v[r].start + 1
	}
}

// Reachable reports whether a path leads from the entry to node.
func (t *Tree) Reachable(node int) bool { return t.rank[node] != none }

// Dominates reports whether every path from the entry to b goes through a, which holds if there is no such path.
func (t *Tree) Dominates(a, b int) bool {
	if !t.Reachable(a) || !t.Reachable(b) {
		return !t.Reachable(b)
	}
	above, below := &t.vertices[t.rank[a]], &t.vertices[t.rank[b]]
	return uint32(below.start-above.start) < uint32(above.size)
}

// Place returns where a reachable node comes in a preorder of the tree.
func (t *Tree) Place(node int) int { return int(t.vertices[t.rank[node]].start) }

// Len returns the number of reachable nodes.
func (t *Tree) Len() int { return len(t.vertices) }

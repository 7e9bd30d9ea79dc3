package transform

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A function is a node of the call graph: a FunctionLike operation with a body.
type function struct {
	op *ir.Operation
	// edges lists the functions within it, and then those that it called when the graph was made.
	edges       []*function
	calls       map[*function]bool
	hasChildren bool

	// discardable says that nothing but other functions can refer to it; uses counts those references.
	discardable bool
	uses        int
	// refs counts the references from its body to each function, and headRefs those from its own attributes.
	refs, headRefs map[*function]int
	dead           bool

	index, low int // for the search of components
	onStack    bool
}

func (f *function) body() *ir.Region { return f.op.Region(0) }

type callGraph struct {
	functions []*function
	byOp      map[*ir.Operation]*function
	tables    ir.SymbolTables
	// symbols caches the references in an operation's attributes.
	symbols map[*ir.Properties][]*ir.SymbolRefAttr
}

func newCallGraph(root *ir.Operation) *callGraph {
	g := &callGraph{byOp: map[*ir.Operation]*function{}, symbols: map[*ir.Properties][]*ir.SymbolRefAttr{}}
	g.addFunctions(root, nil, root.Parent() == nil)
	for _, f := range g.functions {
		for _, call := range g.callsIn(f, slices.Collect(f.body().Blocks())) {
			if !f.calls[call.callee] {
				f.calls[call.callee], f.edges = true, append(f.edges, call.callee)
			}
		}
		g.recount(f)
	}
	// What anything but a function refers to must stay.
	root.Walk(func(op *ir.Operation) bool {
		if op != root && op.Parent().Has(ir.SymbolTableTrait) && g.byOp[op] == nil {
			g.eachReference(op, func(_ *ir.Operation, to *function) { to.discardable = false })
		}
		return true
	})
	return g
}

// addFunctions adds the functions in op. hidden says that nothing outside the root can refer to a symbol next to op.
func (g *callGraph) addFunctions(op *ir.Operation, parent *function, hidden bool) {
	visibility := ""
	if definesSymbol(op) {
		visibility = op.SymbolVisibility()
	}
	if op.Has(ir.FunctionLike) && len(op.Regions()) > 0 && !op.Region(0).Empty() {
		f := &function{op: op, calls: map[*function]bool{}}
		f.discardable = op.Parent() != nil && op.Parent().Has(ir.SymbolTableTrait) &&
			(visibility == "private" || hidden && visibility == "nested")
		if parent != nil {
			parent.edges, parent.hasChildren = append(parent.edges, f), true
		}
		g.functions, g.byOp[op], parent = append(g.functions, f), f, f
	}
	for _, r := range op.Regions() {
		for inner := range r.Ops() {
			if len(inner.Regions()) > 0 {
				g.addFunctions(inner, parent, hidden || !op.Has(ir.SymbolTableTrait) || visibility == "" || visibility == "private")
			}
		}
	}
}

// A callSite is a direct call of a function with a body.
type callSite struct {
	op             *ir.Operation
	caller, callee *function
	// through is the call whose inlining brought this one here, or nil.
	through *callSite
}

// callsIn returns the calls in blocks, which belong to caller, in the order that MLIR inlines them: the last block first,
// and after each block the regions in it.
func (g *callGraph) callsIn(caller *function, blocks []*ir.Block) (calls []*callSite) {
	for stack := slices.Clone(blocks); len(stack) > 0; {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for op := range b.Ops() {
			if hook := rewrite.HooksOf(op).Call; hook != nil {
				if ref, _ := hook(op); ref != nil && len(ref.Path()) == 1 {
					if callee := g.byOp[g.tables.Lookup(op, ref)]; callee != nil {
						calls = append(calls, &callSite{op: op, caller: caller, callee: callee})
					}
				}
			} else if len(op.Regions()) > 0 && g.byOp[op] == nil {
				for _, r := range op.Regions() {
					stack = slices.AppendSeq(stack, r.Blocks())
				}
			}
		}
	}
	return calls
}

// eachReference visits the references to functions in top and all that it holds, up to nested symbol tables.
func (g *callGraph) eachReference(top *ir.Operation, visit func(from *ir.Operation, to *function)) {
	table := top.Parent()
	for table != nil && !table.Has(ir.SymbolTableTrait) {
		table = table.Parent()
	}
	top.Walk(func(op *ir.Operation) bool {
		for _, ref := range g.symbolsOf(op) {
			if f := g.byOp[g.tables.LookupIn(table, ref)]; f != nil {
				visit(op, f)
			}
		}
		return !op.Has(ir.SymbolTableTrait)
	})
}

func (g *callGraph) symbolsOf(op *ir.Operation) []*ir.SymbolRefAttr {
	refs, ok := g.symbols[op.Properties()]
	if ok {
		return refs
	}
	var pending []ir.Element
	for _, a := range op.AppendAttrs(nil) {
		pending = append(pending, a.Value)
	}
	for seen := map[ir.Element]bool{}; len(pending) > 0; {
		e := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch e := e.(type) {
		case *ir.SymbolRefAttr:
			refs = append(refs, e)
		case ir.Composite:
			if !seen[e] {
				seen[e] = true
				e.VisitParts(func(part ir.Element) { pending = append(pending, part) })
			}
		}
	}
	g.symbols[op.Properties()] = refs
	return refs
}

// release takes the references that f makes off the counts.
func (f *function) release() {
	for _, refs := range []map[*function]int{f.refs, f.headRefs} {
		for to, n := range refs {
			to.uses -= n
		}
	}
	f.refs, f.headRefs = map[*function]int{}, map[*function]int{}
}

// recount brings the references that f makes up to date.
func (g *callGraph) recount(f *function) {
	f.release()
	g.eachReference(f.op, func(from *ir.Operation, to *function) {
		if to.uses++; from == f.op {
			f.headRefs[to]++
		} else {
			f.refs[to]++
		}
	})
}

// components returns the strongly connected components, callees before their callers, by Tarjan's method.
func (g *callGraph) components() (all [][]*function) {
	type frame struct {
		f    *function
		next int
	}
	var path []frame
	var stack []*function
	count := 0
	enter := func(f *function) {
		count++
		f.index, f.low, f.onStack = count, count, true
		path, stack = append(path, frame{f: f}), append(stack, f)
	}
	for _, start := range g.functions {
		if start.index == 0 {
			enter(start)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			f := top.f
			if top.next < len(f.edges) {
				to := f.edges[top.next]
				if top.next++; to.index == 0 {
					enter(to)
				} else if to.onStack {
					f.low = min(f.low, to.index)
				}
				continue
			}
			if path = path[:len(path)-1]; f.low < f.index {
				caller := path[len(path)-1].f
				caller.low = min(caller.low, f.low)
				continue
			}
			var component []*function
			for f.onStack {
				member := stack[len(stack)-1]
				member.onStack, stack, component = false, stack[:len(stack)-1], append(component, member)
			}
			all = append(all, component)
		}
	}
	return all
}

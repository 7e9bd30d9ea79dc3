package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// debugRoots lists the debug nodes that the module refers to, in the order in which MLIR meets them.
func (im *Importer) debugRoots() (roots []*lir.MDNode) {
	m := im.module
	for _, v := range m.Variables {
		roots = append(roots, descriptions(v, m.Context())...)
	}
	// Without a compile unit no instruction can have a location.
	hasUnits := slices.ContainsFunc(m.NamedMetadata,
		func(list *lir.NamedMetadata) bool { return list.Name == "llvm.dbg.cu" })
	inBodies := make([][]*lir.MDNode, len(m.Functions))
	if hasUnits && im.hasAllBodies() {
		finders := make([]rootFinder, parallel.Workers(len(inBodies), im.options.Threads))
		parallel.For(len(inBodies), im.options.Threads, func(worker, i int) {
			inBodies[i] = finders[worker].find(m.Functions[i], &im.options)
		})
	}
	total := len(m.Functions)
	for _, found := range inBodies {
		total += len(found)
	}
	roots = slices.Grow(roots, total)
	for i, f := range m.Functions {
		if subprogram := f.Metadata(lir.KindDbg); subprogram != nil {
			roots = append(roots, subprogram)
		}
		roots = append(roots, inBodies[i]...)
	}
	return roots
}

// descriptions returns the !dbg attachments of a variable.
func descriptions(v *lir.Variable, c *lir.Context) (nodes []*lir.MDNode) {
	if v.Metadata(lir.KindDbg) == nil {
		return nil
	}
	for _, attached := range v.AppendMetadata(nil, c) {
		if attached.Kind == lir.KindDbg {
			nodes = append(nodes, attached.Node)
		}
	}
	return nodes
}

// A rootFinder lists the scopes, variables and labels of function bodies.
type rootFinder struct {
	order   blockOrder
	roots   []*lir.MDNode
	seen    ptrmap.Map[lir.MDNode, struct{}]
	records []*lir.Instruction
}

func (r *rootFinder) find(f *lir.Function, opts *ImportOptions) []*lir.MDNode {
	if len(f.Blocks) == 0 {
		return nil
	}
	r.roots, r.records = nil, r.records[:0]
	r.seen.Reset()
	for _, block := range r.order.of(f) {
		var filter recordFilter
		for in := block.First(); in != nil; in = in.Next() {
			switch {
			case !in.Op().IsDebugRecord():
				r.addLocation(in.Loc)
				r.addLoop(in.Metadata(lir.KindLoop))
			case filter.skips(in, opts):
			case in.Op() == lir.DbgLabel:
				r.addLocation(in.Loc)
				r.add(recordNode(in, 0))
			default:
				r.records = append(r.records, in)
			}
		}
	}
	for _, record := range r.records {
		if r.addLocation(record.Loc); describedValue(record) != nil {
			r.add(recordNode(record, 1))
		}
	}
	return r.roots
}

// isNew reports whether n is a node that the body has not mentioned before.
func (r *rootFinder) isNew(n *lir.MDNode) bool {
	if n == nil {
		return false
	}
	_, seen := r.seen.Get(n)
	if !seen {
		r.seen.Set(n, struct{}{})
	}
	return !seen
}

func (r *rootFinder) add(n *lir.MDNode) {
	if r.isNew(n) {
		r.roots = append(r.roots, n)
	}
}

func (r *rootFinder) addLocation(loc *lir.MDNode) {
	for loc = loc.Resolved(); isKind(loc, lir.DILocation); {
		scope, caller := scopeAndCaller(loc)
		if r.add(scope); !r.isNew(caller) {
			return
		}
		loc = caller
	}
}

// addLoop adds the locations of a loop, and of those that follow its transformations.
func (r *rootFinder) addLoop(loop *lir.MDNode) {
	if !r.isNew(loop) {
		return
	}
	for lists := []*lir.MDNode{loop}; len(lists) > 0; lists = lists[1:] {
		for _, md := range lists[0].Operands() {
			if n, _ := md.(*lir.MDNode); isKind(n, lir.Tuple) && r.isNew(n) {
				lists = append(lists, n)
			} else {
				r.addLocation(n)
			}
		}
	}
}

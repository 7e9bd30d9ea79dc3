package bytecode

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// A writeScope numbers the values inside the root or an isolated operation. A region's values follow those of the regions
// around it, and regions that are side by side use the same numbers.
type writeScope struct {
	owner  *ir.Operation
	values ptrmap.Map[ir.Value, uint32]
	next   uint32
	// positions, once it is needed, has the place of each operation in the file's order.
	positions ptrmap.Map[ir.Operation, uint32]
}

func (s *writeScope) define(v *ir.Value) {
	if v.HasUses() {
		s.values.Set(v, s.next)
	}
	s.next++
}

func (w *writer) operation(op *ir.Operation) {
	w.current = op
	e, ref := &w.ir, w.propertiesOf(op)
	e.reserve()
	e.uint(uint64(ref.name))
	maskAt, mask := len(*e), ref.mask
	e.byte(0)
	e.uint(w.location(op.Loc()))
	if mask&hasAttrs != 0 {
		e.uint(uint64(ref.attrs))
	}
	if mask&hasProperties != 0 {
		e.uint(uint64(ref.properties))
	}
	results := op.Results()
	if len(results) > 0 {
		mask |= hasResults
		e.count(len(results))
		for i := range results {
			e.uint(w.typ(results.At(i).Type()))
		}
	}
	if operands := op.Operands(); len(operands) > 0 {
		mask |= hasOperands
		e.count(len(operands))
		for i := range operands {
			n, ok := w.scope.values.Get(operands.At(i))
			if !ok {
				w.failf("cannot be written as bytecode: operand #%d is defined outside of '%s'", i, w.scope.owner.Name())
			}
			e.uint(uint64(n))
		}
	}
	if n := op.NumSuccessors(); n > 0 {
		mask |= hasSuccessors
		e.count(n)
		for i := range n {
			e.count(op.Successor(i).Index())
		}
	}
	if w.version >= versionUseListOrders && w.useListOrders(len(results), results.At) {
		mask |= hasUseListOrders
	}
	if len(op.Regions()) > 0 {
		mask |= hasRegions
	}
	(*e)[maskAt] = mask
	w.encodeWaiting()
	if mask&hasRegions != 0 {
		w.regions(op)
	}
}

func (w *writer) regions(op *ir.Operation) {
	isolated := op.Has(ir.IsolatedFromAbove)
	w.ir.flagged(uint64(len(op.Regions())), isolated)
	outer, start := w.scope, len(w.ir)
	if isolated {
		w.scope = w.newScope(op)
	}
	for _, r := range op.Regions() {
		w.region(r)
	}
	if !isolated {
		return
	}
	w.spareScopes, w.scope = append(w.spareScopes, w.scope), outer
	if w.version >= versionRegionSections {
		header := append(w.scratch[:0], byte(sectionIR))
		header.count(len(w.ir) - start)
		w.ir, w.scratch = slices.Insert(w.ir, start, header...), header
	}
}

func (w *writer) newScope(owner *ir.Operation) *writeScope {
	last := len(w.spareScopes) - 1
	if last < 0 {
		return &writeScope{owner: owner}
	}
	s := w.spareScopes[last]
	w.spareScopes = w.spareScopes[:last]
	s.owner = owner
	s.values.Reset()
	s.positions.Reset()
	return s
}

func (w *writer) region(r *ir.Region) {
	if w.ir.count(r.NumBlocks()); r.Empty() {
		return
	}
	// A value may be used before it is defined, so all are numbered first.
	scope, first, base := w.scope, w.scope.next, len(w.blockSizes)
	for b := r.Entry(); b != nil; b = b.Next() {
		for _, arg := range b.Args() {
			scope.define(arg)
		}
		size := 0
		for op := b.First(); op != nil; op = op.Next() {
			for i := range op.NumResults() {
				scope.define(op.Result(i))
			}
			size++
		}
		w.blockSizes = append(w.blockSizes, size)
	}
	w.ir.uint(uint64(scope.next - first))
	for b, i := r.Entry(), base; b != nil; b, i = b.Next(), i+1 {
		w.ir.flagged(uint64(w.blockSizes[i]), len(b.Args()) > 0)
		if len(b.Args()) > 0 {
			w.current = r.Parent()
			w.arguments(b.Args())
		}
		for op := b.First(); op != nil; op = op.Next() {
			w.operation(op)
		}
	}
	scope.next, w.blockSizes = first, w.blockSizes[:base]
}

func (w *writer) arguments(args []*ir.Value) {
	e := &w.ir
	e.count(len(args))
	for _, arg := range args {
		located := w.version < versionElidedLocations || arg.Loc().Kind() != ir.UnknownLoc
		if t := w.typ(arg.Type()); w.version < versionElidedLocations {
			e.uint(t)
		} else {
			e.flagged(t, located)
		}
		if located {
			e.uint(w.location(arg.Loc()))
		}
	}
	w.encodeWaiting()
	if w.version >= versionUseListOrders {
		maskAt := len(*e)
		if e.byte(0); w.useListOrders(len(args), func(i int) *ir.Value { return args[i] }) {
			(*e)[maskAt] = hasUseListOrders
		}
	}
}

package bufferize

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/tensor"
)

// conflicts reports whether a write may replace elements of a buffer between their definition and a read.
func (a *analysis) conflicts(write, read *access) bool {
	for _, def := range read.definitions {
		if !follows(write, def) {
			continue
		}
		switch a.paths.order(def, write.Owner(), read.Owner()) {
		case inEarlierRound:
			return true
		case inSameRound:
			if !a.spares(write, read) {
				return true
			}
		}
	}
	return false
}

// ancestorIn returns op or the operation around it that lies directly in a region, or nil.
func ancestorIn(region *ir.Region, op *ir.Operation) *ir.Operation {
	for op != nil && op.ParentRegion() != region {
		op = op.Parent()
	}
	return op
}

// follows reports whether a write may happen while def, once made, is in scope.
func follows(write *access, def *ir.Value) bool {
	op, maker := ancestorIn(def.Block().Region(), write.Owner()), def.DefiningOp()
	switch {
	case op == nil:
		return false
	case maker == nil || op.Block() != maker.Block():
		return true
	case op == maker:
		return op == write.Owner() && !slices.Contains(write.aliases, def)
	}
	return maker.IsBefore(op)
}

// An ordering says how a write can come before a read.
type ordering uint8

const (
	never ordering = iota
	// inSameRound means that control gets from one to the other without going round a loop, or that they are one operation.
	inSameRound
	// inEarlierRound means that it may go round a loop, so that even a value of the same name may be another one.
	inEarlierRound
)

// paths answers which blocks lead to which. The zero value is ready to use.
type paths struct {
	reached map[[2]*ir.Block]map[*ir.Block]bool
}

// order says how control can get from a writer to a reader without making def anew.
func (p *paths) order(def *ir.Value, writer, reader *ir.Operation) ordering {
	found, home := never, def.Block().Region()
	// met says that the two were found together in a region further in.
	for r, met := reader, false; r != nil && r.Block() != nil; r = r.Parent() {
		region := r.ParentRegion()
		if w := ancestorIn(region, writer); w != nil {
			if !met && (w == r && (w == writer || r == reader || !isChoice(r)) || w.Block() == r.Block() && w.IsBefore(r)) {
				found = inSameRound
			}
			met = true
			if region.NumBlocks() > 1 && p.leads(w.Block(), r.Block(), def.Block()) {
				if p.leads(r.Block(), w.Block(), def.Block()) {
					return inEarlierRound
				}
				found = inSameRound
			}
		}
		if region == home {
			break
		}
		if loop := r.Parent(); loop != nil && repeats(loop) && loop.Contains(writer) {
			return inEarlierRound
		}
	}
	return found
}

// leads reports whether control can leave one block and arrive at another without entering avoid.
func (p *paths) leads(from, to, avoid *ir.Block) bool {
	key := [2]*ir.Block{from, avoid}
	reached := p.reached[key]
	if reached == nil {
		reached = map[*ir.Block]bool{}
		for work := []*ir.Block{from}; len(work) > 0; work = work[1:] {
			for _, next := range work[0].Last().Successors() {
				if next != avoid && !reached[next] {
					reached[next], work = true, append(work, next)
				}
			}
		}
		if p.reached == nil {
			p.reached = map[[2]*ir.Block]map[*ir.Block]bool{}
		}
		p.reached[key] = reached
	}
	return reached[to]
}

// spares reports whether a write leaves alone the elements that a read in the same round needs.
func (a *analysis) spares(write, read *access) bool {
	writer, reader := write.Owner(), read.Owner()
	switch {
	case write == read:
		return true
	case writer == reader && isElementwise(write, read) && (a.isSame(read.Value(), write.Value()) || a.isSame(write.Value(), read.Value())):
		return true
	case isInsertion(read) && (a.isWithinSlice(write.Value(), reader) || read.pinned && write.pinned):
		// The slice is about to be replaced. The updates of an scf.forall take effect together.
		return true
	}
	// A slice that was worked on in place is put back where it already is.
	return isInsertion(write) && read.Value() == writer.Operand(0) && a.isWithinSlice(read.Value(), writer)
}

// isInsertion reports whether x is the destination of an insert_slice or a parallel_insert_slice.
func isInsertion(x *access) bool {
	kind := tensor.KindOf(x.Owner())
	return x.role == tensorOp && x.writes && (kind == tensor.KindInsertSlice || kind == tensor.KindParallelInsertSlice)
}

// isWithinSlice reports whether all that v has of the destination of an insertion lies in the slice that is replaced.
func (a *analysis) isWithinSlice(v *ir.Value, insertion *ir.Operation) bool {
	slice := sliceOf(insertion).Folded()
	matches := func(v *ir.Value) bool {
		op := v.DefiningOp()
		return tensor.KindOf(op) == tensor.KindExtractSlice && op.Operand(0) == insertion.Operand(1) && sliceOf(op).Folded().Equal(slice)
	}
	// No slice of the destination is older than it, so the search ends there.
	dest := insertion.Operand(1)
	origins := a.origins(v, func(v *ir.Value) bool { return matches(v) || v == dest || precedes(v, dest) })
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(v *ir.Value) bool { return !matches(v) })
}

// isElementwise reports whether an operation reads each element of one operand just before it writes the same element of
// another, and never again.
func isElementwise(write, read *access) bool {
	structured, ok := linalg.AsStructured(write.Owner())
	if !ok {
		return bufferization.KindOf(write.Owner()) == bufferization.KindMaterializeInDestination
	}
	maps := structured.IndexingMaps()
	return maps[write.Index()].IsIdentity() && maps[read.Index()].IsIdentity()
}

// isSame reports whether v comes from earlier by casts and updates, so that if they share memory, they do so element for
// element.
func (a *analysis) isSame(v, earlier *ir.Value) bool {
	return slices.Contains(a.origins(v, func(v *ir.Value) bool {
		x := a.sources[v][0]
		updates := x.writes && (x.role == tensorOp || x.role == computeOp)
		return v == earlier || precedes(v, earlier) || !updates && tensor.KindOf(x.Owner()) != tensor.KindCast
	}), earlier)
}

// precedes reports whether v is made before other, in the same block.
func precedes(v, other *ir.Value) bool {
	op, later := v.DefiningOp(), other.DefiningOp()
	return op != nil && later != nil && op.Block() == later.Block() && op.IsBefore(later)
}

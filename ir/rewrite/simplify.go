package rewrite

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// A Simplification says how far the control flow of regions is simplified.
type Simplification uint8

const (
	// RemoveDead erases blocks that cannot be reached, and operations and block arguments that only feed each other.
	RemoveDead Simplification = iota
	// MergeAlike also merges blocks that do the same, and drops arguments that always get the same value.
	MergeAlike
	// KeepRegions does neither.
	KeepRegions
)

// simplify works on a region and those within it, and reports whether that may give patterns more to do.
func simplify(r *Rewriter, region *ir.Region, level Simplification, l *liveness) bool {
	if level == KeepRegions {
		return false
	}
	changed := eraseUnreachable(r, region)
	changed = l.eraseDead(r, region) || changed
	if level == MergeAlike {
		changed = everyRegion(r, region, mergeAlikeBlocks) || changed
		changed = everyRegion(r, region, dropUniformArgs) || changed
	}
	return changed
}

// everyRegion calls change on each region of several blocks, outermost first, and reports whether any call returned true.
func everyRegion(r *Rewriter, region *ir.Region, change func(*Rewriter, *ir.Region) bool) bool {
	changed := region.NumBlocks() > 1 && change(r, region)
	for op := range region.Ops() {
		for _, inner := range op.Regions() {
			changed = everyRegion(r, inner, change) || changed
		}
	}
	return changed
}

func eraseUnreachable(r *Rewriter, region *ir.Region) bool {
	return everyRegion(r, region, func(r *Rewriter, region *ir.Region) bool {
		reached := make([]bool, region.NumBlocks())
		reached[0] = true
		for stack := []*ir.Block{region.Entry()}; len(stack) > 0; {
			last := stack[len(stack)-1].Last()
			stack = stack[:len(stack)-1]
			for i := 0; last != nil && i < last.NumSuccessors(); i++ {
				if next := last.Successor(i); !reached[next.Index()] {
					reached[next.Index()], stack = true, append(stack, next)
				}
			}
		}
		i := 0
		for b := range region.Blocks() {
			if !reached[i] {
				r.EraseBlock(b)
			}
			i++
		}
		return region.NumBlocks() < len(reached)
	})
}

// passed returns what a branch gives the arguments of its successor i, if that is known.
func passed(branch *ir.Operation, i int) (ir.Operands, bool) {
	hook := branch.Info().SuccessorOperands
	if hook == nil {
		return nil, false
	}
	operands := hook(branch, i)
	return operands, len(operands) == len(branch.Successor(i).Args())
}

// liveness finds what is needed by assuming that nothing is, so that it sees through cycles.
type liveness struct {
	live    ptrmap.Map[ir.Value, struct{}] // an operation goes by its first result
	pending []*ir.Value
	flags   []bool // one for each operand of the operation at hand
}

// eraseDead reports whether it erased an operation.
func (l *liveness) eraseDead(r *Rewriter, region *ir.Region) (erased bool) {
	// Isolated regions are taken one at a time, which keeps the table small.
	for regions := []*ir.Region{region}; len(regions) > 0; {
		region, regions = regions[len(regions)-1], regions[:len(regions)-1]
		l.live.Reset()
		l.markRoots(region)
		l.propagate()
		erased = l.sweep(r, region, &regions) || erased
	}
	return erased
}

func (l *liveness) markRoots(region *ir.Region) {
	for op := range region.Ops() {
		switch {
		case WouldBeDead(op):
		case op.NumResults() > 0:
			l.mark(op.Result(0))
		default:
			l.markOperands(op)
		}
		if !op.Has(ir.IsolatedFromAbove) {
			for _, inner := range op.Regions() {
				l.markRoots(inner)
			}
		}
	}
}

func (l *liveness) mark(v *ir.Value) {
	if op := v.DefiningOp(); op != nil {
		v = op.Result(0)
	}
	if !l.isLive(v) {
		l.live.Set(v, struct{}{})
		l.pending = append(l.pending, v)
	}
}

func (l *liveness) isLive(v *ir.Value) bool {
	_, ok := l.live.Get(v)
	return ok
}

// markOperands marks what op needs, other than to pass it on to a block.
func (l *liveness) markOperands(op *ir.Operation) {
	l.flags = append(l.flags[:0], make([]bool, op.NumOperands())...)
	for i := range op.NumSuccessors() {
		operands, known := passed(op, i)
		for j, arg := range op.Successor(i).Args() {
			if known {
				l.flags[operands[j].Index()] = true
			} else if op.Info().Registered() { // as in MLIR, an unregistered operation is not taken to define arguments
				l.mark(arg)
			}
		}
	}
	for i, v := range op.Operands().All() {
		if !l.flags[i] {
			l.mark(v)
		}
	}
}

func (l *liveness) propagate() {
	for len(l.pending) > 0 {
		v := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		if op := v.DefiningOp(); op != nil {
			l.markOperands(op)
			continue
		}
		for branch, i := range v.Block().Uses() {
			if operands, known := passed(branch, i); known {
				l.mark(operands.At(v.Index()))
			}
		}
	}
}

// stopPassingDead removes the operands of a branch that go to dead arguments.
func (l *liveness) stopPassingDead(branch *ir.Operation) {
	l.flags = append(l.flags[:0], make([]bool, branch.NumOperands())...)
	for i := range branch.NumSuccessors() {
		if operands, known := passed(branch, i); known {
			for j, arg := range branch.Successor(i).Args() {
				l.flags[operands[j].Index()] = !l.isLive(arg)
			}
		}
	}
	eraseOperands(branch, l.flags)
}

// sweep erases what is not live, and adds the isolated regions that stay to later.
func (l *liveness) sweep(r *Rewriter, region *ir.Region, later *[]*ir.Region) (erased bool) {
	for b := range region.Blocks() {
		if last := b.Last(); last != nil && last.NumSuccessors() > 0 {
			l.stopPassingDead(last)
		}
	}
	for b := region.Last(); b != nil; b = b.Prev() {
		for i, arg := range slices.Backward(b.Args()) {
			if !b.IsEntry() && !l.isLive(arg) {
				b.RemoveArg(i)
			}
		}
		for op := b.Last(); op != nil; {
			prev := op.Prev()
			switch {
			case op.NumResults() > 0 && !l.isLive(op.Result(0)), op.NumResults() == 0 && WouldBeDead(op):
				r.EraseOp(op)
				erased = true
			case op.Has(ir.IsolatedFromAbove):
				*later = append(*later, op.Regions()...)
			default:
				for _, inner := range op.Regions() {
					erased = l.sweep(r, inner, later) || erased
				}
			}
			op = prev
		}
	}
	return erased
}

package bufferize

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
)

// insertCopies builds an alloc_tensor for each operand that may not stay in place. After that every operation can.
func (a *analysis) insertCopies() error {
	type plannedCopy struct {
		*access
		withElements bool
	}
	var plan []plannedCopy
	for _, s := range a.steps {
		if s.role == loopYield {
			a.keepLanesApart(s.op)
		}
	}
	for _, x := range a.accesses {
		if x.copied && x.role != foreign {
			needed := x.reads || x.onlyViews() && slices.ContainsFunc(x.aliases, a.isRead)
			plan = append(plan, plannedCopy{x, needed && (a.CopyBeforeWrite || len(a.definitionsOf(x.Value())) > 0)})
		}
	}
	a.scratch = map[*ir.Operation]*ir.Value{}
	for _, c := range plan {
		op, source := c.Owner(), c.Value()
		// A slice is smaller than what it is taken from.
		ofResult := !c.writes && len(c.aliases) == 1 && c.aliases[0].DefiningOp() == op && len(a.sources[c.aliases[0]]) == 1 &&
			isRanked(c.aliases[0])
		switch {
		case ofResult:
			source = c.aliases[0]
			a.After(op)
		case !isRanked(source):
			return op.Errorf("needs a copy of operand #%d, which is not possible for an unranked tensor", c.Index())
		case vector.KindOf(op.Parent()) == vector.KindMask:
			a.Before(op.Parent())
		default:
			a.Before(op)
		}
		replaced := []*ir.Operand{c.Operand}
		if ofResult {
			replaced = slices.DeleteFunc(slices.Collect(source.Uses()), func(use *ir.Operand) bool {
				return tensor.KindOf(use.Owner()) == tensor.KindDim
			})
		}
		fresh := a.buildCopy(op.Loc(), source, c.withElements)
		for _, use := range replaced {
			use.Set(fresh)
		}
	}
	return nil
}

func isRanked(v *ir.Value) bool { return v.Type().(ir.ShapedType).Ranked() }

// keepLanesApart has a loop copy what it yields, unless that is a buffer which only this lane can reach. The analysis
// relies on it: the body may write to its arguments, and a result shares memory with nothing but its init.
func (a *analysis) keepLanesApart(yield *ir.Operation) {
	loop, args := yield.Parent(), carried(yield.ParentRegion())
	var taken []*buffer
	for use := range tensorOperands(yield) {
		x := a.byOperand[use]
		if a.CopyBeforeWrite {
			x.copied = true
			continue
		}
		var own *ir.Value
		if lane := laneOf(use); lane < len(args) {
			own = args[lane]
		}
		b := a.bufferOf(use.Value())
		x.copied = b.readOnly || slices.Contains(taken, b) || slices.ContainsFunc(b.tensors, func(v *ir.Value) bool {
			return v != own && (!loop.Contains(v.Block().Parent()) || v.DefiningOp() == nil && v.Block().Parent() == loop)
		})
		taken = append(taken, b)
		if !a.AllowLoopAllocations && (x.copied || a.buffers[own] != b) {
			warning := ir.Errorf(yield.Loc(), "operand #%d is a new buffer in each iteration, and is never freed; "+
				"allow-return-allocs-from-loops accepts that", use.Index())
			warning.Severity = ir.Warning
			a.state.Report(warning)
		}
	}
}

// buildCopy builds an alloc_tensor with the shape of a ranked tensor.
func (u *unit) buildCopy(loc ir.Location, source *ir.Value, withElements bool) *ir.Value {
	if withElements {
		return bufferization.BuildAllocTensor(u.Builder, loc, source.Type(), nil, source, nil).Result()
	}
	var sizes []*ir.Value
	switch op := source.DefiningOp(); {
	case isUndefined(source):
		sizes = op.OperandGroup(0).Values()
	case tensor.KindOf(op) == tensor.KindExtractSlice:
		sizes = sliceOf(op).Sizes.Values()
	default:
		sizes = measure(u.Builder, loc, source, shapeOf(source))
	}
	alloc := bufferization.BuildAllocTensor(u.Builder, loc, source.Type(), sizes, nil, nil)
	u.scratch[alloc.Operation] = source
	return alloc.Result()
}

func (b *bufferizer) index(loc ir.Location, n int64) *ir.Value {
	return indexmath.Value(b.Builder, loc, mixed.Index{Const: n})
}

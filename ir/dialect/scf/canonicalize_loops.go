package scf

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/rewrite"
)

// trips is what is known of how often a loop runs.
type trips uint8

const (
	unknownTrips trips = iota
	noTrip
	oneTrip
	manyTrips
)

// A bound is a value, a constant, or both.
type bound struct {
	value    *ir.Value
	constant ir.Attribute
}

func boundOf(v *ir.Value) bound { return bound{v, rewrite.Constant(v)} }

// A dimension is the range of one counter.
type dimension struct{ lower, upper, step bound }

// span returns how far the upper bound lies above the lower, which is zero if it does not.
func (d dimension) span(signed bool) (span ir.Int, known bool) {
	lower, lowerKnown := rewrite.IntOf(d.lower.constant)
	upper, upperKnown := rewrite.IntOf(d.upper.constant)
	if lowerKnown && upperKnown {
		if upper.Cmp(lower, signed) < 0 {
			upper = lower
		}
		return upper.Sub(lower), true
	}
	if lowerKnown || upperKnown || arith.KindOf(d.upper.value.DefiningOp()) != arith.KindAddI {
		return span, false
	}
	sum, noWrap := arith.AddIOp{Operation: d.upper.value.DefiningOp()}, arith.IntegerOverflowFlagsNuw
	if signed {
		noWrap = arith.IntegerOverflowFlagsNsw
	}
	span, known = rewrite.IntOf(rewrite.Constant(sum.Rhs()))
	if known && signed && span.IsNegative() {
		span = span.Sub(span)
	}
	return span, known && sum.Lhs() == d.lower.value && sum.OverflowFlags()&noWrap != 0
}

func (d dimension) trips(signed bool) trips {
	if d.lower == d.upper {
		return noTrip
	}
	step, stepKnown := rewrite.IntOf(d.step.constant)
	span, spanKnown := d.span(signed)
	switch {
	case spanKnown && span.IsZero():
		return noTrip
	case stepKnown && (step.IsZero() || signed && step.IsNegative()): // undefined, and MLIR drops the loop
		return noTrip
	case !spanKnown || !stepKnown:
		return unknownTrips
	case span.Cmp(step, false) <= 0:
		return oneTrip
	}
	return manyTrips
}

// singleTrips marks the dimensions that run once, and returns nil if there is none. It also reports whether one never runs.
func singleTrips(dims []dimension) (once []bool, never bool) {
	for i, d := range dims {
		switch d.trips(true) {
		case noTrip:
			never = true
		case oneTrip:
			if once == nil {
				once = make([]bool, len(dims))
			}
			once[i] = true
		}
	}
	return once, never
}

// simplifyTrivialFor removes a loop that runs at most once, or that only yields values from outside.
func simplifyTrivialFor(r *rewrite.Rewriter, op *ir.Operation) bool {
	f := ForOp{op}
	switch (dimension{boundOf(f.LowerBound()), boundOf(f.UpperBound()), boundOf(f.Step())}).trips(!f.UnsignedCmp()) {
	case unknownTrips:
		return false
	case noTrip:
		r.ReplaceOp(op, f.InitArgs().Values()...)
		return true
	case oneTrip:
		return replaceWithBlock(r, op, body(op), append([]*ir.Value{f.LowerBound()}, f.InitArgs().Values()...)...)
	}
	if !isBare(op.Region(0)) {
		return false
	}
	values := body(op).Last().Operands().Values()
	if slices.ContainsFunc(values, func(v *ir.Value) bool { return v.Block() == body(op) }) {
		return false
	}
	r.ReplaceOp(op, values...)
	return true
}

// dropTrivialParallelDims removes the dimensions that run once, and the whole loop if one never runs.
func dropTrivialParallelDims(r *rewrite.Rewriter, op *ir.Operation) bool {
	p := ParallelOp{op}
	dims := make([]dimension, len(p.Step()))
	for i := range dims {
		dims[i] = dimension{boundOf(p.LowerBound().At(i)), boundOf(p.UpperBound().At(i)), boundOf(p.Step().At(i))}
	}
	once, never := singleTrips(dims)
	switch {
	case never:
		r.ReplaceOp(op, p.InitVals().Values()...)
	case once == nil:
		return false
	case !slices.Contains(once, false):
		inlineParallel(r, p)
	default:
		for i, counter := range p.InductionVars() {
			if once[i] {
				r.ReplaceAllUses(counter, dims[i].lower.value)
			}
		}
		removeArgs(body(op), 0, once)
		kept := func(group ir.Operands) []*ir.Value { return without(group.Values(), once) }
		smaller := BuildParallel(r.Builder, op.Loc(), op.Results().Types(), kept(p.LowerBound()), kept(p.UpperBound()),
			kept(p.Step()), p.InitVals().Values()).Operation
		smaller.Region(0).TakeBlocks(op.Region(0))
		r.ReplaceOpWith(op, smaller)
	}
	return true
}

// inlineParallel replaces a loop with its first iteration, reduced with the initial values.
func inlineParallel(r *rewrite.Rewriter, p ParallelOp) {
	op := p.Operation
	reduce, results := body(op).Last(), p.InitVals().Values()
	r.InlineBlockBefore(body(op), op, p.LowerBound().Values()...)
	for i, region := range reduce.Regions() {
		results[i] = inlineBefore(r, region.Entry(), op, results[i], reduce.Operand(i))[0]
	}
	r.EraseOp(reduce)
	r.ReplaceOp(op, results...)
}

// mergeNestedParallels joins a loop without reductions and the only one that it holds, if their bounds are independent.
func mergeNestedParallels(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := body(op).First()
	if KindOf(inner) != KindParallel || inner.Next() != body(op).Last() || op.NumResults()+inner.NumResults() > 0 {
		return false
	}
	for _, v := range inner.Operands().All() {
		if v.Block() == body(op) {
			return false
		}
	}
	both := func(group int) []*ir.Value {
		return append(op.OperandGroup(group).Values(), inner.OperandGroup(group).Values()...)
	}
	merged := BuildParallel(r.Builder, op.Loc(), nil, both(0), both(1), both(2), nil).Operation
	block := r.AppendBlock(merged.Region(0), op.Loc())
	for _, counter := range slices.Concat(body(op).Args(), body(inner).Args()) {
		r.ReplaceAllUses(counter, r.AddArg(block, counter.Type(), op.Loc()))
	}
	r.MergeBlocks(body(inner), block)
	r.EraseOp(op)
	return true
}

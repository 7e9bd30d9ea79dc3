package affine

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
)

// This file simplifies expressions with what the bounds and steps of for loops say about their indices.

// forOf returns the for loop with a positive step of which v is the index.
func forOf(v *ir.Value) (ForOp, bool) {
	loop := ForOp{loopOf(v)}
	return loop, KindOf(loop.Operation) == KindFor && loop.Step() > 0
}

func rangeOfIndex(v *ir.Value) (r affineexpr.Range) {
	loop, ok := forOf(v)
	if !ok {
		return r
	}
	r.Min.Value, r.Min.Known = constantResult(loop.LowerBoundMap())
	if end, ok := constantResult(loop.UpperBoundMap()); ok {
		r.Max = affineexpr.Limit{Value: end - 1, Known: true}
		if r.Min.Known && end > r.Min.Value {
			r.Max.Value -= int64(uint64(r.Max.Value-r.Min.Value) % uint64(loop.Step()))
		}
	}
	return r
}

func (a *applied) rangeOf(e *ir.AffineExpr) affineexpr.Range {
	inputs := make([]affineexpr.Range, a.numInputs())
	for i := range inputs {
		inputs[i] = rangeOfIndex(*a.input(i))
	}
	return affineexpr.RangeOf(e, len(a.dims), inputs)
}

// knownDivisor returns a number that each value of e is a multiple of.
func (a *applied) knownDivisor(e *ir.AffineExpr) int64 {
	if e.Kind() != ir.AffineDim {
		return e.KnownDivisor()
	}
	loop, ok := forOf(a.dims[e.Position()])
	if !ok {
		return 1
	}
	divisor := loop.Step()
	for _, start := range loop.LowerBoundMap().Results() {
		divisor = affineexpr.GCD(divisor, start.KnownDivisor())
	}
	return divisor
}

// isBelow reports whether e is a constant or a loop index that lies in [0, limit).
func (a *applied) isBelow(e *ir.AffineExpr, limit int64) bool {
	if value, ok := e.Constant(); ok || e.Kind() != ir.AffineDim {
		return ok && value >= 0 && value < limit
	}
	loop, ok := forOf(a.dims[e.Position()])
	if !ok {
		return false
	}
	start, hasStart := constantResult(loop.LowerBoundMap())
	end, hasEnd := constantResult(loop.UpperBoundMap())
	return hasStart && hasEnd && start >= 0 && end <= limit
}

// simplifyDivisions rebuilds e without the divisions and remainders that the loops make needless.
func (a *applied) simplifyDivisions(e *ir.AffineExpr) *ir.AffineExpr {
	if e.LHS() == nil {
		return e
	}
	e = affineexpr.Combine(e.Kind(), a.simplifyDivisions(e.LHS()), a.simplifyDivisions(e.RHS()))
	kind := e.Kind()
	dividend, by, ok := e.WithConstant(kind)
	if !ok || by <= 0 || kind == ir.AffineAdd || kind == ir.AffineMul {
		return e
	}
	r := a.rangeOf(dividend)
	if kind == ir.AffineMod {
		if r.Divided(ir.AffineFloorDiv, by) == affineexpr.Exactly(0) {
			return dividend
		}
	} else if quotient := r.Divided(kind, by); quotient.IsExact() {
		return a.ctx.AffineConstant(quotient.Min.Value)
	}
	if high, low, unit := a.splitTile(dividend); high != nil {
		switch {
		case kind == ir.AffineFloorDiv && by%unit == 0:
			return high.FloorDiv(e.RHS())
		case kind == ir.AffineMod && unit%by == 0:
			return low.Mod(e.RHS())
		}
		return e
	}
	if kind == ir.AffineFloorDiv && a.isBelow(dividend, by) || kind == ir.AffineMod && a.knownDivisor(dividend)%by == 0 {
		return a.ctx.AffineConstant(0)
	}
	return e
}

// splitTile sees e as a multiple of some unit plus less than that unit, or returns nil.
func (a *applied) splitTile(e *ir.AffineExpr) (high, low *ir.AffineExpr, unit int64) {
	if e.Kind() == ir.AffineAdd {
		for _, pair := range [][2]*ir.AffineExpr{{e.LHS(), e.RHS()}, {e.RHS(), e.LHS()}} {
			if unit = a.knownDivisor(pair[0]); unit > 0 && a.isBelow(pair[1], unit) {
				return pair[0], pair[1], unit
			}
		}
	}
	return nil, nil, 0
}

// dropDominated removes the results that cannot decide their maximum or, if sign is -1, their minimum.
func (a *applied) dropDominated(sign int64) {
	if a.numInputs() == 0 {
		return
	}
	ranges := make([]affineexpr.Range, len(a.results))
	for i, e := range a.results {
		r := a.rangeOf(e)
		if ranges[i] = r.Scaled(sign); r.IsExact() {
			a.results[i] = a.ctx.AffineConstant(r.Min.Value)
		}
	}
	var kept []*ir.AffineExpr
	for i, r := range ranges {
		covers := func(other affineexpr.Range) bool { return other.Min.Known && other.Min.Value >= r.Max.Value }
		// Of equal constants the first stays.
		beats := func(other affineexpr.Range) bool { return covers(other) && other != r }
		if !r.Max.Known || !slices.ContainsFunc(ranges[:i], covers) && !slices.ContainsFunc(ranges[i+1:], beats) {
			kept = append(kept, a.results[i])
		}
	}
	if len(kept) > 0 { // The ranges are empty inside a loop that never runs.
		a.results = kept
	}
}
